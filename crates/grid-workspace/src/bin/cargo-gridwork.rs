//! `cargo gridwork`: the commands of `cargo xtask`, installed.

fn main() -> std::process::ExitCode {
    grid_workspace::cli::main(grid_workspace::cli::Command::run)
}
