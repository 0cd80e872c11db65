//! Writes the man pages and the shell completions below the given `share` folder.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;
use device_post_link::{
    cache::command::CacheArgs, cli, exec::ExecArgs, inspect::InspectArgs, rewrite::RewriteArgs,
    run::RunArgs, verify::VerifyArgs,
};

const NAME: &str = "device-post-link";

fn main() -> Result<()> {
    let share = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .context("name the folder to write to")?,
    );
    let folder = |name: &str| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    let subcommands = [
        ("exec", ExecArgs::command()),
        ("run", RunArgs::command()),
        ("cache", CacheArgs::command()),
        ("rewrite", RewriteArgs::command()),
        ("verify", VerifyArgs::command()),
        ("inspect", InspectArgs::command()),
    ];
    let subcommands = subcommands.map(|(name, command)| command.name(name).no_binary_name(false));
    let mut command = cli::command()
        .name(NAME)
        .subcommands(subcommands)
        .disable_help_subcommand(true);

    clap_mangen::generate_to(command.clone(), folder("man/man1")?)?;
    for (shell, name) in [
        (Shell::Bash, "bash-completion/completions"),
        (Shell::Zsh, "zsh/site-functions"),
        (Shell::Fish, "fish/vendor_completions.d"),
    ] {
        let file = clap_complete::generate_to(shell, &mut command, NAME, folder(name)?)?;
        // clap_complete spells a name with dashes in two ways, so that no subcommand matches.
        let (wrong, right) = (NAME.replace('-', "__subcmd__"), NAME.replace('-', "__"));
        let script = fs::read_to_string(&file)?;
        if shell == Shell::Bash {
            fs::write(&file, script.replace(&wrong, &right))?;
        }
    }
    Ok(())
}
