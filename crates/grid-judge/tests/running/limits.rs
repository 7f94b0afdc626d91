//! Programs that make it hard to tell what they use.

use grid_judge::process::{Ending, Run};

use crate::support::{limits, unless_missing, SourceFolder, MIB};

#[cfg(target_os = "linux")]
#[test]
fn children_that_nobody_waits_for_are_charged() {
    let code = "#include <signal.h>\n#include <sys/wait.h>\n#include <time.h>\n#include <unistd.h>
        int main(void) {
            signal(SIGCHLD, SIG_IGN);
            for (int child = 0; child < 20; child++) {
                if (fork() == 0) { while (clock() < CLOCKS_PER_SEC / 10) {} _exit(0); }
                wait(NULL);
            }
        }";
    let folder = SourceFolder::new();
    let outcome = Run::new(&folder.program("a.c", code)).limits(limits(300, 64)).finish().unwrap();
    assert_eq!(outcome.ending, Ending::OutOfTime);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_watched_after_the_first_thread_has_exited() {
    let code = "#include <pthread.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>
        char *volatile held;
        void *grow(void *nothing) {
            usleep(30000);
            for (int i = 0; i < 1000; i++) { memset(held = malloc(1 << 20), 1, 1 << 20); usleep(500); }
            return nothing;
        }
        int main(void) { pthread_t t; pthread_create(&t, NULL, grow, NULL); pthread_exit(NULL); }";
    let folder = SourceFolder::new();
    let outcome = Run::new(&folder.program("a.c", code)).limits(limits(9000, 32)).finish().unwrap();
    assert_eq!(outcome.ending, Ending::OutOfMemory);
    assert!(outcome.usage.peak_bytes < 500 * MIB, "{:?}", outcome.usage);
}

#[test]
fn a_run_may_have_its_own_limit_on_output() {
    let folder = SourceFolder::new();
    let program = folder.program("a.py", "import sys; sys.stdout.write('x' * int(sys.argv[1]))");
    for (printed, limit, ending) in [
        (1000, 1000, Ending::Exited(0)),
        (1001, 1000, Ending::TooMuchOutput),
        (65 * MIB, 66 * MIB, Ending::Exited(0)),
    ] {
        let run = Run::new(&program).arguments([printed.to_string()]).output_limit(limit);
        let outcome = run.finish().unwrap();
        assert_eq!((outcome.ending, outcome.stdout.len() as u64), (ending, printed.min(limit)));
    }
}

#[test]
fn the_limit_bounds_javas_heap_and_not_the_jvm() {
    let code = "public class Main { static byte[] held; public static void main(String[] words) {
        new Thread(() -> { held = new byte[Integer.parseInt(words[0]) << 20];
            java.util.Arrays.fill(held, (byte) 1); }).start();
    } }";
    let folder = SourceFolder::new();
    let Some(program) = unless_missing(folder.write("Main.java", code).built("Main.java")) else {
        return;
    };
    for (held, ending) in [("50", Ending::Exited(0)), ("65", Ending::OutOfMemory)] {
        let run = Run::new(&program).arguments([held]).limits(limits(5000, 64));
        assert_eq!(run.finish().unwrap().ending, ending, "{held} MiB");
    }
}

#[test]
fn a_refused_allocation_is_a_lack_of_memory() {
    let folder = SourceFolder::new();
    for (name, code) in [
        ("a.py", "bytearray(1 << 60)"),
        (
            "a.cpp",
            "char *volatile held; int main(int n, char **) { held = new char[(1ULL << 60) * n]; }",
        ),
    ] {
        let outcome = Run::new(&folder.program(name, code)).finish().unwrap();
        assert_eq!(outcome.ending, Ending::OutOfMemory, "{name}");
    }
    let caught = "import traceback\ntry: bytearray(1 << 60)\nexcept: traceback.print_exc()";
    assert_eq!(
        Run::new(&folder.program("b.py", caught)).finish().unwrap().ending,
        Ending::Exited(0)
    );
}

#[test]
fn sleep_counts_however_much_is_printed_meanwhile() {
    // It sleeps for 8 s in all, and may for 2 s.
    let code =
        "import os, time\nfor _ in range(1000): os.write(2, bytes(20000)); time.sleep(0.008)";
    let folder = SourceFolder::new();
    let outcome = Run::new(&folder.program("a.py", code)).limits(limits(500, 64)).finish().unwrap();
    assert_eq!(outcome.ending, Ending::Stalled);
}
