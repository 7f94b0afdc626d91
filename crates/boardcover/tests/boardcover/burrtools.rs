//! Files of BurrTools on the command line.

use crate::command::{outcome, run_beside};

const CUBES: (&str, &str) =
    ("cubes.xmpuzzle", include_str!("../../../../docs/examples/cubes.xmpuzzle"));

#[test]
fn distinct_tilings_are_the_published_assemblies() {
    let count = |flags| outcome(&[CUBES], &format!("count cubes.xmpuzzle --distinct{flags}"));
    assert_eq!([count("").unwrap(), count(" --problem 2").unwrap()], ["240\n", "1\n"]);
    let stderr = run_beside(&[CUBES], "tiles cubes.xmpuzzle").0.stderr;
    assert!(String::from_utf8(stderr).unwrap().starts_with("note: this is problem 1 of 2"));
}

#[test]
fn colours_say_where_a_piece_may_lie() {
    // A bar of four has two dominoes in it, each with a coloured end that may lie on either cell.
    let count = |bar: &str, pairs: &str| {
        let file = format!(
            r#"<puzzle version="2"><shapes>
                 <voxel x="4" y="1" z="1">{bar}</voxel><voxel x="2" y="1" z="1">#1#</voxel>
               </shapes><problems><problem>
                 <shapes><shape id="1" count="2"/></shapes><result id="0"/><bitmap>{pairs}</bitmap>
               </problem></problems></puzzle>"#
        );
        outcome(&[("bar.xmpuzzle", &file)], "count bar.xmpuzzle").unwrap()
    };
    assert_eq!(count("####", ""), "4\n");
    assert_eq!(count("#2###", ""), "2\n");
    assert_eq!(count("#2#2##", ""), "0\n");
    assert_eq!(count("#2#2##", r#"<pair piece="0" result="1"/>"#), "4\n");
}

#[test]
fn flags_for_other_boards_are_refused() {
    for (arguments, flag) in [
        ("count cubes.xmpuzzle --tiles soma", "--tiles"),
        ("show cubes.xmpuzzle --turns free", "--turns"),
        ("show cubes.xmpuzzle --placed", "--placed"),
        ("pack cubes.xmpuzzle --wrap torus", "--wrap"),
        ("tiles cubes.xmpuzzle --lattice hex", "--lattice"),
        ("count 2x3 --problem 1", "--problem"),
        ("tiles --problem 1", "--problem"),
    ] {
        let message = outcome(&[CUBES], arguments).unwrap_err();
        assert!(message.starts_with(&format!("error: {flag} ")), "{message}");
    }
}
