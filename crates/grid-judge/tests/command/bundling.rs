//! `bundle`, whose result must do alone what its source did.

use std::fs;

use crate::support::Folder;

const MAIN: &str = r#"#include "stdio.h"
#ifdef LOCAL
#include "absent.h"
#include "own/a.h"
#endif
/*
#include "own/each.h"
*/
#include "own/a.h"
#include "own/../own/a.h"
#include <far.h>
int main() {
    int sum = a() + b() + far();
#include "own/each.h"
#include "own/each.h"
    printf("%d", sum);
}
"#;

#[test]
fn headers_are_expanded_as_the_compiler_would_read_them() {
    let folder = Folder::with(&[
        ("main.cpp", MAIN),
        ("problem.toml", "include = ['../library']"),
        ("own/a.h", "\u{feff}#pragma once\r\n#include \"b.h\"\r\nint a() { return 1; }"),
        ("own/b.h", "#ifndef B\n#define B\n#include \"a.h\"\nint b() { return 20; }\n#endif"),
        ("own/each.h", "sum += 2000; // again"),
        ("../library/far.h", "int far() { return 300; }"),
    ]);
    folder.run("bundle main.cpp -o ../alone/all.cpp").exits(0);
    assert_eq!(folder.run("run ../alone/all.cpp --problem ../alone").exits(0).stdout, "4321");
    let bundle = fs::read_to_string(folder.path("../alone/all.cpp")).unwrap();
    assert_eq!(bundle.matches("int a()").count(), 2, "once under LOCAL, and once for certain");

    folder.run("bundle main.cpp -o ../alone/all.cpp").exits(0);
    folder.run("bundle main.cpp -o main.cpp").refuses("is not a bundle");
    assert_eq!(fs::read_to_string(folder.path("main.cpp")).unwrap(), MAIN);
}

#[test]
fn nothing_is_written_that_would_not_compile() {
    let folder = Folder::with(&[
        ("a.c", "\n#include \"absent.h\"\nint main(void) {}"),
        ("b.c", "#include \"b.h\"\nint main(void) {}"),
        ("b.h", "#include \"b.h\""),
        ("c.c", "int main(void) { return MINE; }"),
        ("d.py", ""),
    ]);
    folder.run("bundle a.c -o out.c").refuses("a.c:2: cannot find \"absent.h\"");
    folder.run("bundle b.c -o out.c").refuses("includes itself");
    let mut with_own_flags = folder.command("bundle c.c -o out.c");
    assert!(!with_own_flags.env("CFLAGS", "-DMINE=0").output().unwrap().status.success());
    folder.run("bundle d.py -o out.c").refuses("not a source file in C or C++");
    assert!(!folder.path("out.c").exists());
}
