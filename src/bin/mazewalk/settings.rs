//! The library's table of settings, as options.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use mazewalk::{Format, Reader, Setting};

/// The options that say how to read a maze and which routes count.
pub struct SettingOptions {
    reader: Reader,
    given: Vec<Setting>,
}

impl SettingOptions {
    pub fn reader(&self) -> Reader {
        self.reader.clone()
    }

    pub fn given(&self) -> &[Setting] {
        &self.given
    }
}

/// `--steps` is left to each command, as only some take the maze's own for its default.
fn settings() -> impl Iterator<Item = Setting> {
    Setting::ALL.iter().copied().filter(|&setting| setting != Setting::Steps)
}

fn argument(setting: Setting) -> Arg {
    let argument = Arg::new(setting.option()).long(setting.option()).help(setting.help());
    let argument = argument.help_heading(clap::builder::Resettable::from(setting.heading().map(Into::into)));
    let Some(placeholder) = setting.argument() else {
        return argument.action(ArgAction::Set).num_args(0).default_missing_value("");
    };
    let argument = argument
        .value_name(placeholder)
        .allow_hyphen_values(setting.takes_symbols())
        .action(if setting.is_repeatable() { ArgAction::Append } else { ArgAction::Set });
    match setting {
        Setting::Format => argument.value_parser(PossibleValuesParser::new(Format::ALL.iter().map(|it| it.name()))),
        _ => argument.value_parser(move |value: &str| setting.check(value).map(|()| value.to_owned())),
    }
}

impl clap::Args for SettingOptions {
    fn augment_args(command: Command) -> Command {
        command.args(settings().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (mut reader, mut given) = (Reader::new(), Vec::new());
        for setting in settings() {
            for value in matches.get_many::<String>(setting.option()).into_iter().flatten() {
                let refusal = |error| clap::Error::raw(clap::error::ErrorKind::ValueValidation, error);
                reader = reader.set(setting, value).map_err(refusal)?;
                given.push(setting);
            }
        }
        Ok(Self { reader, given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}
