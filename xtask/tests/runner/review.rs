//! `review`, on a real repository.

use crate::support::Sandbox;

fn snapshot(sandbox: &Sandbox, name: &str, body: &str) {
    sandbox.write(&format!("testdata/play/{name}.snap"), format!("---\nsource: x\n---\n{body}\n"));
}

#[test]
fn shows_what_differs_between_a_revision_and_the_working_tree() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("judge/1", "", "19\n");
    for name in ["judge/1", "judge/same", "judge/gone"] {
        snapshot(&sandbox, name, "19");
    }
    sandbox.xtask(&["review"]).exits(1).says("cannot find the revision \"HEAD\"");
    sandbox.commit();
    sandbox.xtask(&["review"]).exits(0).says("No changes.");

    sandbox.remove("testdata/play/judge/gone.snap");
    sandbox.case("judge/1", "edited", "20\r\n");
    sandbox.commit();
    snapshot(&sandbox, "judge/1", "20");
    snapshot(&sandbox, "judge/새 `case`", "```\x1b");
    sandbox.write("testdata/play/judge/새 `case`.in", "");
    let expected = r"## Snapshots and answers since `HEAD~1`

2 changed, 1 added, 1 removed.

### Inputs

- changed `testdata/play/judge/1.in`
- added `` testdata/play/judge/새 `case`.in ``

### changed `testdata/play/judge/1.out`

```diff
@@ -1 +1 @@
-19
+20\r
```

For the input `testdata/play/judge/1.in`:

```text
edited
```

### changed `testdata/play/judge/1.snap`

```diff
@@ -1 +1 @@
-19
+20
```

For the input `testdata/play/judge/1.in`:

```text
edited
```

### added `` testdata/play/judge/새 `case`.snap ``

````diff
@@ -0,0 +1 @@
+```\x1b
````

### removed `testdata/play/judge/gone.snap`

```diff
@@ -1 +0,0 @@
-19
```

### Cases that rest on a snapshot alone

No `.out` file says what is right for:

- `` play/judge/새 `case` ``
";
    assert_eq!(sandbox.xtask(&["review", "--base", "HEAD~1"]).exits(0).stdout, expected);
    assert_eq!(sandbox.xtask(&["review", "--base=--output=x"]).exits(1).stdout, "");
}

#[test]
fn inputs_that_changed_are_listed_though_no_output_did() {
    let sandbox = Sandbox::with_puppet("");
    let names = ["1.in", "2.gen", "3.args", "data.txt"];
    let write_inputs = |text: &str, digest: &str| {
        for name in names {
            sandbox.write(&format!("testdata/play/judge/{name}"), text);
        }
        sandbox.write("testdata/play/notes.txt", text);
        let snapshot = format!("---\ndescription: generated input {digest}\n---\n");
        sandbox.write("testdata/play/judge/2.snap", snapshot);
    };
    write_inputs("old", "aa");
    sandbox.commit();
    write_inputs("new", "aa");
    let list = names.map(|name| format!("- changed `testdata/play/judge/{name}`\n")).concat();
    sandbox.xtask(&["review"]).exits(0).says(&list).never_says("No changes").never_says("notes");

    // Only the generator has changed, and its new input is accepted.
    write_inputs("old", "bb");
    sandbox.xtask(&["review"]).says("### Inputs\n\n- changed `testdata/play/judge/2.gen`\n\n");
}

#[test]
fn pending_snapshots_are_named_and_a_change_in_many_cases_is_one_diff() {
    let sandbox = Sandbox::with_puppet("");
    let write_cases = |message: &str| {
        for number in 1..=12 {
            let input = format!("say {number}\nmutter {message}");
            sandbox.case(&number.to_string(), &input, number.to_string());
        }
    };
    write_cases("old words");
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    sandbox.commit();
    write_cases("new words");
    sandbox.case("7", "say 7\nmutter other words", "7");
    sandbox.xtask(&["verify"]).exits(1);

    let review = |status: &str, extension: &str| {
        let run = sandbox.xtask(&["review"]).exits(0).never_says("No changes");
        assert_eq!(run.stdout.matches("```diff").count(), 2, "{run}");
        run.says(&format!("### {status} in the same way: 11 files"))
            .says("-old words\n+new words\n")
            .says(&format!("- `testdata/play/12.{extension}`"))
            .says(&format!("### {status} `testdata/play/7.{extension}`"))
    };
    review("pending", "snap.new").says("12 pending").says("cargo xtask accept");
    sandbox.xtask(&["accept"]).exits(0);
    review("changed", "snap").never_says("pending");
}

#[test]
fn changes_that_differ_only_where_the_diff_is_cut_are_not_grouped() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.commit();
    for name in ["1", "2"] {
        snapshot(&sandbox, name, &("7".repeat(500) + name));
    }
    sandbox.xtask(&["review"]).exits(0).says("2 added").never_says("in the same way");
}
