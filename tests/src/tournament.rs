//! Tournaments between the bots of rules 2, and what each must show of the game.

use antics_content::{FullTuning, Level};
use antics_session::Venue;
use antics_session::simulate::{Outcome, tournament};
use antics_sim::party::Mode;
use antics_sim::{Form, TICKS_PER_SECOND};

/// One figure, and whether it is what the game promises.
#[derive(Debug)]
pub struct Finding {
    pub text: String,
    pub is_met: bool,
}

pub type Part = fn(&Tournament, &mut dyn FnMut(Finding));

pub const PARTS: [(&str, Part); 4] = [
    ("forms", Tournament::forms),
    ("levels", Tournament::levels),
    ("race", Tournament::race),
    ("ball", Tournament::ball),
];

pub struct Tournament {
    venues: Vec<Venue>,
    matches_per_map: u64,
}

fn all(entrant: &str, count: usize) -> String {
    vec![entrant; count].join(",")
}

fn share_won(outcomes: &[Outcome], seat: usize) -> f64 {
    mean(outcomes, |outcome| u32::from(outcome.winners.contains(&seat)))
}

fn mean(outcomes: &[Outcome], of: impl Fn(&Outcome) -> u32) -> f64 {
    f64::from(outcomes.iter().map(of).sum::<u32>()) / outcomes.len() as f64
}

fn seconds(outcomes: &[Outcome]) -> f64 {
    mean(outcomes, |outcome| outcome.ticks) / f64::from(TICKS_PER_SECOND)
}

impl Tournament {
    pub fn new(levels: impl IntoIterator<Item = Level>, tuning: &FullTuning, matches_per_map: u64) -> Self {
        Self { venues: levels.into_iter().map(|level| Venue::new(level, tuning)).collect(), matches_per_map }
    }

    fn play(&self, mode: Mode, seats: &str) -> Vec<Outcome> {
        let line_up = seats.parse().unwrap();
        let mut outcomes = Vec::new();
        for (first, venue) in (0..).step_by(1_000_000).zip(&self.venues) {
            assert_eq!(venue.arenas().get(0).lack(mode), None, "the map cannot hold {}", mode.name());
            outcomes.extend(tournament(venue.arenas(), mode, &line_up, first..first + self.matches_per_map));
        }
        outcomes
    }

    /// No form, no seat and no refusal to fight is the way to win Hill.
    pub fn forms(&self, report: &mut dyn FnMut(Finding)) {
        let restrictions = [
            ("ant", 1.0 / 3.0..=1.5),
            ("car", 1.0 / 3.0..=1.5),
            ("tank", 1.0 / 3.0..=1.5),
            ("plane", 0.0..=1.5),
            ("peaceful", 0.0..=0.5_f64.next_down()),
        ];
        for seats in [4, 8] {
            for (restriction, allowed) in &restrictions {
                let outcomes =
                    self.play(Mode::Hill, &format!("hard+{restriction},{}", all("hard", seats - 1)));
                let times = share_won(&outcomes, 0) * seats as f64;
                let points = mean(&outcomes, |outcome| outcome.seats[0].points);
                let rival = mean(&outcomes, |outcome| outcome.seats[1].points);
                report(Finding {
                    text: format!(
                        "hill of {seats}: +{restriction} wins {times:.2} times its share, with {points:.0} points to a rival's {rival:.0}"
                    ),
                    is_met: allowed.contains(&times),
                });
            }
            let outcomes = self.play(Mode::Hill, &all("hard", seats));
            let times = (0..seats).map(|seat| share_won(&outcomes, seat) * seats as f64).fold(0.0, f64::max);
            report(Finding {
                text: format!(
                    "hill of {seats}: the best seat wins {times:.2} times its share, in {:.0} s",
                    seconds(&outcomes)
                ),
                is_met: times <= 1.5,
            });
        }
    }

    /// Each level beats the one below it.
    pub fn levels(&self, report: &mut dyn FnMut(Finding)) {
        for mode in [Mode::Hill, Mode::Race, Mode::Ball] {
            for (better, worse, least) in
                [("hard", "normal", 0.75), ("normal", "easy", 0.75), ("easy", "idle", 0.95)]
            {
                let outcomes = self.play(mode, &format!("{better},{worse}"));
                let share = share_won(&outcomes, 0);
                report(Finding {
                    text: format!(
                        "{}: {better} beats {worse} in {:.1}%, in {:.0} s",
                        mode.name(),
                        share * 100.0,
                        seconds(&outcomes)
                    ),
                    is_met: share >= least,
                });
            }
        }
    }

    /// Normal bots finish, also behind a hard one, and a winner needs three forms.
    pub fn race(&self, report: &mut dyn FnMut(Finding)) {
        for seats in [all("normal", 8), all("normal", 4), "hard,normal".into()] {
            let outcomes = self.play(Mode::Race, &seats);
            let racers = || outcomes.iter().flat_map(|outcome| seats.split(',').zip(&outcome.seats));
            let normal = || racers().filter(|&(level, _)| level == "normal");
            let unfinished = normal().filter(|(_, seat)| seat.finished != Some(true)).count();
            let forms = |outcome: &Outcome| {
                let ticks = &outcome.seats[outcome.winners[0]].form_ticks;
                Form::ALL.iter().filter(|form| ticks[form.name()] > 0).count()
            };
            let fewest_forms = outcomes.iter().map(forms).min().unwrap();
            report(Finding {
                text: format!(
                    "race of {seats}: {unfinished} of {} normal bots unfinished, and a winner in {fewest_forms} forms or more, in {:.0} s",
                    normal().count(),
                    seconds(&outcomes)
                ),
                is_met: unfinished == 0 && fewest_forms >= 3,
            });
        }
    }

    /// Goals are neither rare nor cheap, and the ball keeps moving.
    pub fn ball(&self, report: &mut dyn FnMut(Finding)) {
        for (level, seats) in [("normal", 2), ("normal", 4), ("normal", 8), ("hard", 4), ("hard", 8)] {
            let outcomes = self.play(Mode::Ball, &all(level, seats));
            let goals = mean(&outcomes, |outcome| outcome.goals.unwrap());
            let dead_ticks = outcomes.iter().filter_map(|outcome| outcome.longest_dead_ticks).max().unwrap();
            report(Finding {
                text: format!(
                    "ball of {seats} {level}: {goals:.1} goals, dead for {:.1} s at most, in {:.0} s",
                    f64::from(dead_ticks) / f64::from(TICKS_PER_SECOND),
                    seconds(&outcomes)
                ),
                is_met: (3.0..=10.0).contains(&goals) && dead_ticks < 10 * TICKS_PER_SECOND,
            });
        }
    }
}
