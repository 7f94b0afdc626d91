//! Packages in Polygon's form.

use crate::support::{Folder, MAX, SUM};

const DESCRIPTOR: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>9000</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="easy" points="10"/>
        <test method="generated" cmd="one 2 3" group="easy" points="20"/>
        <test method="generated" cmd="many" from-file="3" group="hard" points="70"/>
        <test method="generated" cmd="many" from-file="4" group="hard"/>
      </tests>
      <groups>
        <group name="hard" points-policy="complete-group">
          <dependencies><dependency group="easy"/></dependencies>
        </group>
        <group name="easy" points-policy="each-test"/>
      </groups>
    </testset>
  </judging>
  <files>
    <executables>
      <executable><source path="files/one.py"/></executable>
      <executable><source path="files/many.py"/></executable>
    </executables>
  </files>
  <assets>
    <checker><source path="files/check.py"/></checker>
    <validators><validator><source path="files/valid.py"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/sum.py"/></solution>
      <solution tag="wrong-answer"><source path="solutions/max.py"/></solution>
      <solution tag="do-not-run"><source path="solutions/absent.py"/></solution>
    </solutions>
  </assets>
</problem>"#;

fn package(descriptor: &str) -> Folder {
    Folder::with(&[
        ("problem.xml", descriptor),
        ("tests/01", "0 1\r\n"),
        ("files/one.py", "import sys\nprint(*sys.argv[1:])"),
        ("files/many.py", "open('3', 'w').write('0 3')\nopen('04', 'w').write('4 0')"),
        (
            "files/check.py",
            "import sys\nexit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))",
        ),
        (
            "files/valid.py",
            "import sys\nexit(b'\\r' in sys.stdin.buffer.read() or sys.argv[3] != '--group')",
        ),
        ("solutions/sum.py", SUM),
        ("solutions/max.py", MAX),
    ])
}

fn scores(folder: &Folder, solver: &str) -> Vec<f64> {
    let report = folder.run(&format!("verify solutions/{solver}.py --json -")).json();
    report["groups"]
        .as_array()
        .unwrap()
        .iter()
        .map(|group| group["score"].as_f64().unwrap())
        .collect()
}

#[test]
fn a_standard_package_is_generated_scored_and_held_to_its_tags() {
    let folder = package(DESCRIPTOR);
    let before = folder.listing();
    folder.run("verify").exits(0).says("max.py gets WA, as expected").says("do-not-run");
    assert_eq!(scores(&folder, "sum"), [30.0, 70.0, 100.0]);
    assert_eq!(scores(&folder, "max"), [10.0, 0.0, 10.0], "it passes hard, but not easy");
    assert_eq!(folder.listing(), before);

    folder.write(&[("files/one.py", "print(0, 9)")]);
    folder.run("verify").exits(1).says("it should get WA on some case");
    folder.write(&[("files/valid.py", "exit('too large')")]);
    folder.run("verify").refuses("too large");
}

#[test]
fn the_checker_of_an_interactive_package_reads_what_the_interactor_wrote() {
    let interactor = "<interactor><source path='files/talk.py'/></interactor><checker>";
    let folder = package(&DESCRIPTOR.replace("<checker>", interactor));
    let talk = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n\
                open(sys.argv[2], 'w').write(input() + '0')";
    folder.write(&[("files/talk.py", talk)]);
    assert_eq!(scores(&folder, "max"), [10.0, 0.0, 10.0]);

    let without_main = DESCRIPTOR.replace("<checker>", interactor).replace("main", "accepted");
    folder.write(&[("problem.xml", &without_main)]);
    folder.run("verify solutions/sum.py --case 01").gives("error").says("answer is missing");
}

#[test]
fn solutions_use_the_files_that_the_package_names() {
    let folder = package(&DESCRIPTOR.replace(r#"output-file="""#, r#"output-file="sum.out""#));
    folder.write(&[("file.py", &format!("import sys\nsys.stdout = open('sum.out', 'w')\n{SUM}"))]);
    folder.run("verify file.py --case 02").exits(0).gives("AC");
    folder.run("verify solutions/sum.py --case 02").exits(1).says("output to sum.out");
}

#[test]
fn a_package_that_cannot_be_judged_rightly_is_refused() {
    for (old, new, message) in [
        ("</tests>", "", "problem.xml"),
        (">4<", ">5<", "test-count is 5"),
        ("tests/%02d<", "tests/%03d<", "tests/001 is missing"),
        ("one 2 3", "none", "no generator \"none\""),
        ("from-file=\"4\"", "from-file=\"5\"", "wrote no file \"5\""),
        ("files/check.py", "..", "leads out of the package"),
        ("dependency group=\"easy\"", "dependency group=\"hard\"", "a cycle of groups"),
        ("<judging", "<judging run-count=\"2\"", "runs twice"),
    ] {
        package(&DESCRIPTOR.replace(old, new)).run("verify solutions/sum.py").refuses(message);
    }
}
