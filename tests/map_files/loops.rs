use super::*;

/// The gain of every loop, by trying every path.
fn all_gains(graph: &Graph, path: &mut Vec<usize>, gain: f64, gains: &mut Vec<f64>) {
    let last = *path.last().unwrap();
    for link in graph.links().iter().filter(|link| link.from == last) {
        let gain = gain * f64::from(link.weight * link.probability);
        if link.to == path[0] {
            gains.push(gain);
        } else if link.to > path[0] && !path.contains(&link.to) {
            path.push(link.to);
            all_gains(graph, path, gain, gains);
            path.pop();
        }
    }
}

#[test]
fn loops_agree_with_brute_force() {
    let mut seen = 0;
    for map in (0..30).map(|seed| random_map(3 + seed % 7, 0.4, seed)).chain([graph(VILLAGE), awkward()]) {
        let mut gains = Vec::new();
        (0..map.concepts().len()).for_each(|first| all_gains(&map, &mut vec![first], 1.0, &mut gains));
        let loops = map.loops(5);
        let reinforcing = gains.iter().filter(|&&gain| gain > 0.0).count() as u64;
        assert_eq!(
            (loops.reinforcing, loops.balancing, loops.cut_at),
            (reinforcing, gains.len() as u64 - reinforcing, None)
        );
        gains.sort_by(|a, b| b.abs().total_cmp(&a.abs()));
        assert_eq!(loops.strongest.iter().map(|it| it.gain).collect::<Vec<_>>(), gains[..gains.len().min(5)]);
        assert!(loops.strongest.iter().all(|it| it.is_reinforcing == (it.gain > 0.0)));
        seen += gains.len();
    }
    assert!(seen > 500, "{seen}");
}

#[test]
fn a_dense_map_has_all_its_short_loops_counted_and_says_so() {
    let loops = random_map(20, 1.0, 0).loops(3);
    let longest = loops.cut_at.unwrap() as u64;
    let of_length = |length: u64| (21 - length..=20).product::<u64>() / length;
    assert!(longest >= 4);
    assert_eq!(loops.reinforcing + loops.balancing, (1..=longest).map(of_length).sum::<u64>());
}

#[test]
fn centrality_sums_what_links_pass_on() {
    let all = import("from,to,weight,p\na,b,-0.5,0.5\nb,c,1,\nc,b,0.25,\n").centrality();
    let sums: Vec<_> = all.iter().map(|it| (it.concept, it.incoming, it.outgoing)).collect();
    assert_eq!(sums, [(1, 0.5, 1.0), (2, 1.0, 0.25), (0, 0.0, 0.25)]);
}
