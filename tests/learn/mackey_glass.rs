//! The Mackey-Glass series, which the benchmark beside Python uses too.

/// Jang's problem: 500 rows to train on and the next 500 to check, from Runge-Kutta steps of 0.1 with a delay of 17.
/// They begin once the series has settled on its attractor.
pub fn tables() -> [String; 2] {
    let mut x = vec![1.2_f64];
    for step in 0..21_300_usize {
        let delayed = step.checked_sub(170).map_or(0.0, |then| x[then]);
        let slope = |x: f64| 0.2 * delayed / (1.0 + (0..10).map(|_| delayed).product::<f64>()) - 0.1 * x;
        let a = slope(x[step]);
        let b = slope(x[step] + 0.05 * a);
        let c = slope(x[step] + 0.05 * b);
        x.push(x[step] + (a + 2.0 * b + 2.0 * c + slope(x[step] + 0.1 * c)) / 60.0);
    }
    let row = |t: usize| [t - 18, t - 12, t - 6, t, t + 6].map(|t| format!("{:.6}", x[10 * t])).join(",") + "\n";
    [1_118..1_618, 1_618..2_118].map(|times| format!("x18,x12,x6,x0,next\n{}", times.map(row).collect::<String>()))
}
