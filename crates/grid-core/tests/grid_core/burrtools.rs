//! BurrTools' files: what is read, and what is refused.

use std::io::{self, Read, Write};

use flate2::write::GzEncoder;
use flate2::Compression;
use grid_core::burrtools::{self, Puzzle};
use grid_core::Cell;

const FILE: &str = r#"<?xml version="1.0"?>
<puzzle version="2">
 <gridType type="0"/>
 <colors><color red="9" green="9" blue="9"/><color red="0" green="0" blue="0"/></colors>
 <shapes>
  <voxel x="3" y="2" z="2" type="0">###+__#2_____</voxel>
  <voxel x="2" y="1" z="1" name="a &amp; b" type="0">#1#</voxel>
  <voxel x="1" y="1" z="2" type="0">##</voxel>
 </shapes>
 <problems>
  <problem state="0">
   <shapes><shape id="1" count="2"/><shape id="2" min="0" max="3"/></shapes>
   <result id="0"/>
   <bitmap><pair piece="0" result="1"/></bitmap>
   <solutions><solution><shapes><shape id="9"/></shapes></solution></solutions>
  </problem>
  <problem><shapes><shape id="2"/></shapes><result id="1"/></problem>
 </problems>
</puzzle>
"#;

fn read(bytes: &[u8], problem: usize) -> Result<Puzzle, String> {
    burrtools::read("in", bytes, problem, usize::MAX).map_err(|error| error.to_string())
}

fn names(puzzle: &Puzzle) -> Vec<String> {
    puzzle.tiles.tiles().iter().map(ToString::to_string).collect()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_problem_gives_its_board_pieces_and_colours() {
    let puzzle = read(FILE.as_bytes(), 1).unwrap();
    assert_eq!(puzzle.region.to_string(), ".+|.#\n.#|##\n.#|##\n");
    assert_eq!(names(&puzzle), ["a & b:2", "S3:0-3"]);
    let (colours, coloured) = (puzzle.region.colours().unwrap(), Cell::new(0, 3));
    assert_eq!([0, 1, 2].map(|colour| colours.admit(colour, coloured)), [true, true, false]);

    let second = read(FILE.as_bytes(), 2).unwrap();
    assert_eq!((second.problems, names(&second)), (2, vec!["S3:1".to_owned()]));
}

#[test]
fn it_is_the_same_however_it_is_saved() {
    let wide = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = read(FILE.as_bytes(), 1).unwrap();
    for bytes in [
        packed(FILE.as_bytes()),
        FILE.replace('\n', "\r\n").into(),
        format!("\u{feff}{FILE}").into(),
        FILE.replace("+__", "+__\n    ").into(),
        wide,
    ] {
        let puzzle = read(&bytes, 1).unwrap();
        assert_eq!((puzzle.region, puzzle.tiles), (clean.region.clone(), clean.tiles.clone()));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let deep = "<a>".repeat(2000);
    for (old, new, expected) in [
        (r#"Type type="0""#, r#"Type type="2""#, "in:3: the grid is of spheres"),
        ("<puzzle ", "<svg ", "in:2: this is no BurrTools file"),
        ("+__#2", "+_#2", "in:6: a shape of 3x2x2 has 11 voxels"),
        ("+__#2", "+__#64", "in:6: found `64`"),
        (r#"x="3""#, r#"x="99999999""#, "in:6: a shape of 99999999x2x2 is past the limit"),
        (r#"x="3""#, r#"x="-3""#, "in:6: `x` is `-3`"),
        ("#1#<", "#1+<", "in:7: the piece `a & b` has variable voxels"),
        (r#"z="2" type="0">##<"#, r#"z="3">#_#<"#, "in:8: the piece `S3` is not connected"),
        (r#"id="1" count"#, r#"id="7" count"#, "in:11: the problem uses the id 7"),
        (r#"id="1" count"#, r#"id="2" count"#, "in:11: the problem lists the id 2 twice"),
        (r#"<result id="0"/>"#, "", "in:11: the problem has no result"),
        (r#"state="0""#, r#"maxHoles="0""#, "in:11: the problem allows at most 0 holes"),
        (r#"min="0""#, r#"min="4""#, "in:12: `min` is 4, but `max` is only 3"),
        ("</bitmap>", "", "in:16: broken XML"),
        ("<solution>", &deep, "in:15: elements are nested past the limit"),
        ("</puzzle>\n", "", "in:19: the file ends before"),
    ] {
        let message = read(FILE.replace(old, new).as_bytes(), 1).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
    let message = read(FILE.as_bytes(), 3).unwrap_err();
    assert_eq!(message, "in: there is no problem 3: the file has 2 problems");
    let whole = packed(FILE.as_bytes());
    assert!(read(&whole[..whole.len() - 5], 1).unwrap_err().starts_with("in: cannot be read"));
}

#[test]
fn a_file_is_read_only_up_to_its_limit() {
    let bomb = packed(&[b' '; 1 << 17]);
    let sources: [Box<dyn Read>; 2] = [Box::new(io::repeat(b' ')), Box::new(&bomb[..])];
    for source in sources {
        let message = burrtools::read("in", source, 1, 1 << 20).unwrap_err().to_string();
        assert!(message.contains("past the limit of 64 KiB"), "{message}");
    }
}

#[test]
fn a_piece_that_only_some_assemblies_can_mirror_is_found() {
    let piece = |supply: &str| {
        let file = format!(
            r#"<puzzle version="2"><shapes>
                 <voxel x="2" y="2" z="2">########</voxel>
                 <voxel x="2" y="2" z="2" name="screw">###__#__</voxel>
               </shapes><problems><problem>
                 <shapes><shape id="1" {supply}/></shapes><result id="0"/>
               </problem></problems></puzzle>"#
        );
        read(file.as_bytes(), 1).unwrap().piece_that_mirrors_in_part().map(str::to_owned)
    };
    assert_eq!(piece(r#"min="0" max="2""#).as_deref(), Some("screw"));
    assert_eq!(piece(r#"count="2""#), None);
}
