// The skirmish in Rhai. `this` is one soldier's state.

fn soldier() { #{ emotions: [0.0, 0.0, 0.0, 0.0], moods: [0.0, 0.0, 0.0, 0.0], timers: [0, 0, 0, 0], running: -1 } }

fn rise(x, foot, shoulder) { max(0.0, min(1.0, (x - foot) / (shoulder - foot))) }
fn fall(x, shoulder, foot) { max(0.0, min(1.0, (foot - x) / (foot - shoulder))) }

fn decide(distance, number, fire, health, damage, ammo) {
    let close = fall(distance, 10.0, 30.0);
    let far = rise(distance, 20.0, 60.0);
    let few = fall(number, 2.0, 5.0);
    let mass = rise(number, 3.0, 7.0);
    let weak = fall(fire, 0.2, 0.5);
    let power = rise(fire, 0.4, 0.8);
    let hurt = fall(health, 20.0, 50.0);
    let well = rise(health, 40.0, 80.0);
    let heavy = rise(damage, 0.0, 25.0);
    let dry = fall(ammo, 3.0, 40.0);
    let degrees = [
        max(max(min(close, hurt), min(far, mass)), min(min(far, few), power)),
        max(min(heavy, well), min(close, weak)),
        min(hurt, dry),
        min(min(well, few), weak),
    ];
    for (degree, at) in degrees {
        let level = max(this.emotions[at] - 1.0, round(5.0 * degree));
        let mood = this.moods[at];
        let timer = this.timers[at] + 1;
        if timer == 5 { mood -= 1.0; timer = 0; }
        if level >= mood { mood = level; timer = 0; }
        this.emotions[at] = level;
        this.moods[at] = mood;
        this.timers[at] = timer;
    }
    let desires = [
        min(this.emotions[0], max(5.0 * hurt, this.moods[0])),
        min(max(this.emotions[1], this.moods[1]), 5.0 * (1.0 - dry)),
        min(this.emotions[0], 5.0 * well),
        max(5.0 * dry, min(this.emotions[2], this.moods[2])),
        0.1 + min(max(this.emotions[3], this.moods[3]), 5.0 * far),
    ];
    let winner = 0;
    let best = 0.0;
    for (desire, at) in desires {
        if at == this.running && desire > 0.0 {
            if desire + 0.5 >= best { winner = at; best = desire + 0.5; }
        } else if desire > best {
            winner = at;
            best = desire;
        }
    }
    this.running = winner;
    winner
}
