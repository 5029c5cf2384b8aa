//! The mode and its options: the host's choice, and what the others are told of it.

use antics_session::{MatchRules, Venue};
use antics_sim::party::{BotLevel, Length, Mode, Options, Program, Teams};
use bevy_egui::egui::Ui;

use crate::window::modes;
use crate::window::ui::widgets::{self, caption, inline_choice, toggle};

/// One button of the first row.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cup,
    Single(Mode),
    Classic,
}

impl Kind {
    fn of(rules: MatchRules) -> Self {
        match rules.options().map(|options| options.program) {
            Ok(Program::Single(mode)) => Self::Single(mode),
            Ok(_) => Self::Cup,
            Err(_) => Self::Classic,
        }
    }

    /// Its name, and its goal in one line.
    fn introduction(self) -> (&'static str, &'static str) {
        match self {
            Self::Cup => {
                ("Cup", "Rounds of Hill, Race and Ball, on changing maps or on your own. Places earn points.")
            }
            Self::Single(mode) => modes::introduction(mode),
            Self::Classic => {
                ("Classic", "Hold the ring under the first rules: no wind-ups, jumps or pickups.")
            }
        }
    }

    fn has_teams(self) -> bool {
        self == Self::Cup || matches!(self, Self::Single(mode) if mode.has_teams())
    }
}

fn team_label(teams: Teams) -> &'static str {
    match teams {
        Teams::Shuffled => "Shuffled",
        Teams::AgainstBots => "Us v bots",
        _ => "Odd v even",
    }
}

fn sliding(rules: MatchRules) -> bool {
    rules.options().map_or_else(|classic| classic.sliding, |options| options.sliding)
}

pub fn choose(ui: &mut Ui, rules: &mut MatchRules) {
    let mut kind = Kind::of(*rules);
    let kinds =
        [Kind::Cup].into_iter().chain(Mode::ALL.iter().copied().map(Kind::Single)).chain([Kind::Classic]);
    if widgets::choice(ui, "Mode", &mut kind, kinds.map(|kind| (kind, kind.introduction().0))) {
        let program = match kind {
            Kind::Single(mode) => Program::Single(mode),
            _ => Program::Cup { rounds: Program::CUP_ROUNDS[0] },
        };
        let mut options = rules.options().unwrap_or(Options::new(program));
        options.program = program;
        options.sliding = sliding(*rules);
        *rules = if kind == Kind::Classic {
            MatchRules::Classic { sliding: options.sliding }
        } else {
            MatchRules::Party(options)
        };
    }
}

pub fn choose_options(ui: &mut Ui, rules: &mut MatchRules) {
    let kind = Kind::of(*rules);
    let MatchRules::Party(options) = rules else { return };
    let levels = BotLevel::ALL.map(|level| (level, widgets::capitalised(level.name())));
    inline_choice(ui, "Bot level", &mut options.bot_level, levels);
    if let Program::Cup { rounds } = &mut options.program {
        inline_choice(ui, "Rounds", rounds, Program::CUP_ROUNDS.map(|count| (count, count.to_string())));
    }
    if kind != Kind::Single(Mode::Roam) {
        let lengths = Length::ALL.map(|length| (length, widgets::capitalised(length.name())));
        inline_choice(ui, "Length", &mut options.length, lengths);
    }
    if kind.has_teams() {
        inline_choice(ui, "Teams", &mut options.teams, Teams::ALL.map(|teams| (teams, team_label(teams))));
    }
}

pub fn switches(ui: &mut Ui, rules: &mut MatchRules) {
    match rules {
        MatchRules::Party(options) => {
            toggle(ui, &mut options.pickups, "Pickups");
            toggle(ui, &mut options.sliding, "Sliding");
        }
        MatchRules::Classic { sliding } | MatchRules::ClassicRoam { sliding } => {
            _ = toggle(ui, sliding, "Sliding")
        }
        _ => {}
    }
}

pub fn name(rules: MatchRules) -> &'static str {
    Kind::of(rules).introduction().0
}

/// The options in a few sentences.
pub fn summary(rules: MatchRules) -> String {
    let state = |is_on| if is_on { "on" } else { "off" };
    let mut sentences = Vec::new();
    if let Ok(options) = rules.options() {
        sentences.push(format!("Bots are {}.", options.bot_level.name()));
        if let Program::Cup { rounds } = options.program {
            sentences.push(format!("{rounds} rounds."));
        }
        sentences.push(format!("Length: {}.", options.length.name()));
        sentences.extend(
            Kind::of(rules)
                .has_teams()
                .then(|| format!("Teams: {}.", team_label(options.teams).to_lowercase())),
        );
        sentences.push(format!("Pickups are {}.", state(options.pickups)));
    }
    sentences.push(format!("Sliding is {}.", state(sliding(rules))));
    sentences.join(" ")
}

/// The goal, and whatever the map cannot hold.
pub fn explain(ui: &mut Ui, rules: MatchRules, venue: Option<&Venue>) {
    let kind = Kind::of(rules);
    caption(ui, kind.introduction().1);
    let Some(venue) = venue else { return };
    for &mode in Mode::ALL.iter().filter(|&&mode| kind == Kind::Cup || kind == Kind::Single(mode)) {
        if let Some(lack) = venue.arenas().get(0).lack(mode) {
            let (name, _) = modes::introduction(mode);
            let instead =
                if kind == Kind::Cup { "That round goes to another map." } else { "Hill is played instead." };
            widgets::warning(ui, &format!("This map cannot hold {name}, which needs {lack}. {instead}"));
        }
    }
}
