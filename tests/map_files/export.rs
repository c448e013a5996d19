use thymos::maps::Layout;

use super::*;

#[test]
fn a_matrix_reads_back_as_the_same_map_in_the_same_order() {
    let chancy = graph(&awkward().to_agent().replace("-0.5", "1.234 probability 0.125"));
    for map in [graph(VILLAGE), awkward(), chancy, random_map(12, 0.4, 1), graph("map one { concept a }")] {
        let back = import(map.to_csv(Layout::Matrix).unwrap());
        assert_eq!((labels(&back), links(&back)), (labels(&map), links(&map)));
    }
}

#[test]
fn an_edge_list_reads_back_with_its_lone_concepts_and_twin_links() {
    let twins = graph("map m { concept a  concept A  concept alone  link a -> A weight 1  link a -> A weight -0.5 }");
    assert!(twins.to_csv(Layout::Matrix).unwrap_err().to_string().contains("two links go from `a` to `A`"));
    for map in [graph(VILLAGE), awkward(), twins] {
        let back = import(map.to_csv(Layout::Edges).unwrap());
        assert_eq!((back.concepts().len(), links(&back)), (map.concepts().len(), links(&map)));
    }
}

#[test]
fn no_label_is_a_formula() {
    let csv = import("from,to,weight\n=SUM(A1),@b,-0.5\n").to_csv(Layout::Matrix).unwrap();
    assert_eq!(csv, ",'=SUM(A1),'@b\n'=SUM(A1),0,-0.5\n'@b,0,0\n");
}

#[test]
fn weights_are_worked_out_and_only_a_quoted_comment_is_a_label() {
    let map = graph(
        r#"param grit = 0.25
        map m {
          concept a  concept b   // "Bee"
          concept c              // not "a label"
          concept d = 1 every 2  // "Bee"
          link a -> b weight -2 * grit probability grit
          link b -> c weight 0
        }"#,
    );
    assert_eq!((labels(&map), links(&map)), (vec!["a", "Bee", "c", "Bee (d)"], vec!["a > Bee -0.5 0.25".into()]));
}

#[test]
fn a_printed_map_lives_the_same_life() {
    let original = "map m { rule rescaled  squash logistic(3)  gain 0.5  inertia 0.25  order sequential  range -1..1
        concept a = 0.5 every 2 offset 1 rest -0.25 relax 0.1  concept b mutation 0.5 by 0.3
        link a -> b weight -0.7 probability 0.5  link b -> a weight 0.9 }";
    let life = |text: &str| {
        let mut agent = Definition::parse("m.agent", text).unwrap().agent(7);
        (0..20).map(|_| (agent.tick(), agent.query("m.a + 3 * m.b").unwrap()).1).collect::<Vec<_>>()
    };
    assert_eq!(life(&graph(original).to_agent()), life(original));
}
