//! The arena: an avatar is learnt from a scripted player's duels with Hubot, and then fights in its place.

use std::fmt;
use std::ops::Range;

use thymos::arena::{Entrant, Hands, Legs, Map, Onlooker, Orders, Setup};
use thymos::learn::Method;

use super::lessons::{Outcome, commonest, learn, share, with_models};

const BOT: u64 = 1;
/// Each model's file, its target, and its most rules.
const MODELS: [(&str, &str, usize); 4] = [
    ("hands", "action.hands", 4),
    ("legs", "action.legs", 32),
    ("footwork", "action.footwork", 4),
    ("aim", "action.aim_error", 4),
];

/// A scripted player, and the avatar that has learnt from it.
pub struct Pupil {
    pub skill: f32,
    pub player: Entrant,
    pub avatar: Entrant,
}

/// The shares of a player's steps at which another gives the same orders, to the same foe or pick-up.
pub struct Agreement {
    pub hands: f64,
    pub legs: f64,
    /// Whether it dodges, to either side.
    pub footwork: f64,
    pub all: f64,
}

/// How a bot plays. The distance and the dodging are those of the steps in which it sees its foe.
pub struct Style {
    pub distance: Average,
    pub dodging: Average,
    pub kills: Average,
    pub deaths: Average,
}

/// Over matches, with half the width of its 95% confidence interval.
pub struct Average {
    pub mean: f64,
    margin: f64,
}

fn duel(player: &Entrant) -> Outcome<Setup> {
    Ok(Setup::new(Map::built_in("yard")?, vec![vec![player.clone()], vec![Entrant::built_in("hubot")?]])?)
}

impl Pupil {
    pub fn of(skill: f32, seeds: Range<u64>) -> Outcome<Self> {
        let player = Entrant::scripted(skill)?;
        let log = String::from_utf8(duel(&player)?.log(BOT, &Onlooker::built_in()?, seeds, Vec::new())?)?;
        let models = MODELS.map(|(name, target, rules)| Ok((name, learn(name, &log, target, Method::Tree { rules })?)));
        let avatar = with_models("arena/avatar.agent", &models.into_iter().collect::<Outcome<Vec<_>>>()?)?;
        Ok(Self { skill, player, avatar: Entrant::new(&avatar)? })
    }
}

fn gist(orders: Orders) -> (Option<Hands>, Option<Legs>, bool) {
    (orders.hands, orders.legs, orders.strafe.is_some())
}

/// The player steers, and the avatars sit beside it. Also gives what its commonest orders would score.
pub fn agreement(player: &Entrant, avatars: &[&Entrant], seeds: Range<u64>) -> Outcome<(Vec<Agreement>, Agreement)> {
    let (setup, mut given, mut guessed) = (duel(player)?, Vec::new(), vec![Vec::new(); avatars.len()]);
    for seed in seeds {
        let mut game = setup.start(seed);
        avatars.iter().chain([&player]).try_for_each(|entrant| game.hand_over(BOT, entrant))?;
        while game.step() {
            let (senses, orders) = game.play_of(BOT)?;
            if senses.health > 0 {
                given.push(gist(orders));
                guessed.iter_mut().zip(avatars).for_each(|(all, it)| all.extend(game.orders_of(BOT, it).map(gist)));
            }
        }
    }
    let compare = |guessed: &Vec<(_, _, bool)>| Agreement {
        hands: share(given.iter().zip(guessed).map(|(a, b)| a.0 == b.0)),
        legs: share(given.iter().zip(guessed).map(|(a, b)| a.1 == b.1)),
        footwork: share(given.iter().zip(guessed).map(|(a, b)| a.2 == b.2)),
        all: share(given.iter().zip(guessed).map(|(a, b)| a == b)),
    };
    let baseline = Agreement {
        hands: commonest(given.iter().map(|it| it.0)),
        legs: commonest(given.iter().map(|it| it.1)),
        footwork: commonest(given.iter().map(|it| it.2)),
        all: commonest(&given),
    };
    Ok((guessed.iter().map(compare).collect(), baseline))
}

/// `pilot` has the player's seat for the whole of each match.
pub fn style(player: &Entrant, pilot: &Entrant, seeds: Range<u64>) -> Outcome<Style> {
    let (setup, mut matches) = (duel(player)?, Vec::new());
    for seed in seeds {
        let (mut game, mut sightings) = (setup.start(seed), Vec::new());
        game.hand_over(BOT, pilot)?;
        while game.step() {
            let (senses, orders) = game.play_of(BOT)?;
            let seen = senses.foes.first().filter(|foe| foe.is_visible());
            sightings.extend(seen.map(|foe| (f64::from(foe.distance.0), orders.strafe.is_some())));
        }
        let distance = sightings.iter().map(|it| it.0).sum::<f64>() / sightings.len() as f64;
        let score = game.scores()[0];
        matches.push([distance, share(sightings.iter().map(|it| it.1)), score.kills.into(), score.deaths.into()]);
    }
    let [distance, dodging, kills, deaths] = [0, 1, 2, 3].map(|at| Average::of(matches.iter().map(|it| it[at])));
    Ok(Style { distance, dodging, kills, deaths })
}

impl Average {
    fn of(values: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let count = values.len() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance = values.map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, margin: 1.96 * (variance / count).sqrt() }
    }
}

impl fmt::Display for Average {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ± {:.1}", self.mean, self.margin)
    }
}
