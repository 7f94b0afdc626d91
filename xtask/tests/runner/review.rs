//! `review`, on a real repository.

use std::process::Command;

use crate::support::{Finished, Sandbox};

fn git(sandbox: &Sandbox, arguments: &[&str]) {
    let mut git = Command::new("git");
    git.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]);
    Finished::of(git.args(arguments).current_dir(&sandbox.root)).exits(0);
}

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
    git(&sandbox, &["init"]);
    git(&sandbox, &["add", "testdata"]);
    git(&sandbox, &["commit", "-m", "First"]);
    sandbox.xtask(&["review"]).exits(0).says("No changes.");

    sandbox.remove("testdata/play/judge/gone.snap");
    sandbox.case("judge/1", "edited", "20\r\n");
    git(&sandbox, &["commit", "-am", "Second"]);
    snapshot(&sandbox, "judge/1", "20");
    snapshot(&sandbox, "judge/새 `case`", "```\x1b");
    sandbox.write("testdata/play/judge/새 `case`.in", "");
    let expected = r"## Snapshots and answers since `HEAD~1`

2 changed, 1 added, 1 removed.

### changed `testdata/play/judge/1.out`

```diff
@@ -1 +1 @@
-19
+20\r
```

### changed `testdata/play/judge/1.snap`

```diff
@@ -1 +1 @@
-19
+20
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
