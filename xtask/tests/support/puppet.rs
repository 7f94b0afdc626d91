//! A solver that does whatever it is told: by its arguments if it has any, else by its input.

use std::hint::black_box;
use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

fn main() -> io::Result<()> {
    let mut orders: Vec<String> = env::args().skip(1).collect();
    if orders.is_empty() {
        orders = io::stdin().lines().collect::<io::Result<_>>()?;
    }
    for order in &orders {
        let (verb, rest) = order.split_once(' ').unwrap_or((order, ""));
        let number = || rest.parse::<usize>().unwrap();
        let text = || rest.replace("\\n", "\n").replace("\\r", "\r").replace("\\e", "\x1b");
        match verb {
            "say" => println!("{}", text()),
            "mutter" => eprintln!("{}", text()),
            "byte" => io::stdout().write_all(&[number() as u8])?,
            "count" => (1..=number()).for_each(|n| println!("{n}")),
            "count-crlf" => (1..=number()).for_each(|n| println!("{n} \r")),
            "flood" => flood(io::stdout(), number())?,
            "flood-stderr" => flood(io::stderr(), number())?,
            "echo" => drop(io::copy(&mut io::stdin(), &mut io::stdout())?),
            "show" => print!("{}", fs::read_to_string(rest)?),
            "note" => writeln!(
                fs::File::options().create(true).append(true).open(rest)?,
                "{}",
                orders[0]
            )?,
            "exit" => process::exit(number() as i32),
            "abort" => process::abort(),
            "sleep" => thread::sleep(Duration::from_millis(number() as u64)),
            "spin" => while black_box(true) {},
            "work" => (0..number() * 1_000_000).for_each(|n| _ = black_box(n)),
            "hold" => (0..number()).for_each(|_| _ = black_box(vec![1u8; 1 << 20].leak())),
            "recurse" => _ = recurse(number()),
            "child" => _ = child(rest)?.status()?,
            "orphan" => _ = child(rest)?.spawn()?,
            #[cfg(unix)]
            "escape" => {
                _ = std::os::unix::process::CommandExt::process_group(&mut child(rest)?, 0)
                    .spawn()?
            }
            // The system releases a lock when its holder dies, so a lock shows who is alive.
            "lock" => {
                let file = fs::File::create(rest)?;
                file.lock()?;
                Box::leak(Box::new(file)).write_all(b"held")?;
            }
            "await" => {
                while fs::metadata(rest).map_or(true, |file| file.len() == 0) {
                    thread::sleep(Duration::from_millis(5));
                }
            }
            _ => panic!("unknown order {order:?}"),
        }
    }
    io::stdout().flush()
}

fn flood(mut stream: impl Write, mebibytes: usize) -> io::Result<()> {
    let mut chunk = Vec::new();
    io::repeat(b'x').take(1 << 20).read_to_end(&mut chunk)?;
    (0..mebibytes).try_for_each(|_| stream.write_all(&chunk))
}

/// Takes about a kibibyte of stack for each level.
fn recurse(depth: usize) -> u8 {
    let mut frame = [1u8; 1000];
    black_box(&mut frame);
    if depth > 0 {
        frame[0] = recurse(depth - 1);
    }
    black_box(&frame)[0]
}

/// Another puppet, with orders separated by `;`.
fn child(orders: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args(orders.split(';')).stdin(Stdio::null());
    Ok(command)
}
