//! The lab: each dial and button has the effect that it is there to show.

use antics_feel::SmoothingMode;
use antics_lab::{BOT, Dials, EXPERIMENTS, Event, Guess, Lab, Readings, YOU};
use antics_rollback::LocalSeat;
use antics_session::{Match, Venue};
use antics_sim::Input;

fn lab(dials: Dials) -> Lab {
    let mut lab = Lab::new(|_: &Venue, _: &Match, _: LocalSeat| Input::default());
    lab.dials = dials;
    lab
}

fn run(lab: &mut Lab, seconds: f32) {
    (0..(seconds * 50.0) as u32).for_each(|_| _ = lab.advance(0.02));
}

/// On your machine, once a change has settled.
fn readings(lab: &mut Lab, change: impl FnOnce(&mut Dials)) -> Readings {
    change(&mut lab.dials);
    run(lab, 8.0);
    lab.machines[YOU].trace.readings()
}

fn tick(lab: &Lab) -> u32 {
    lab.machines[YOU].history.last().unwrap().tick
}

const RAW: Dials = Dials { delay_ms: 0, smoothing: SmoothingMode::Off, ..Dials::USUAL };

#[test]
fn delay_deepens_rollbacks_and_jumps_and_in_the_end_stalls() {
    let mut lab = lab(RAW);
    let [none, some, more, most] =
        [0, 80, 160, 400].map(|ms| readings(&mut lab, |dials| dials.delay_ms = ms));
    assert!(none.deepest_rollback <= 1 && none.largest_jump_m < 0.1, "{none:?}");
    assert!(
        (3..=6).contains(&some.deepest_rollback) && (8..=11).contains(&more.deepest_rollback),
        "{some:?} {more:?}"
    );
    assert!(
        more.largest_jump_m > some.largest_jump_m * 1.5 && more.predicted_ticks > some.predicted_ticks + 3.0
    );
    assert!(more.stalled_ticks == 0 && most.stalled_ticks > 40, "{more:?} {most:?}");
}

#[test]
fn jitter_and_loss_make_a_calm_link_guess_further() {
    let calm = Dials { delay_ms: 150, ..RAW };
    let before = readings(&mut lab(calm), |_| {});
    let jittery = readings(&mut lab(calm), |dials| dials.jitter_ms = 150);
    assert!(
        jittery.deepest_rollback > before.deepest_rollback && jittery.stalled_ticks > 0,
        "{before:?} {jittery:?}"
    );
    let lossy = readings(&mut lab(calm), |dials| dials.loss_percent = 70);
    assert!(lossy.deepest_rollback > before.deepest_rollback, "{before:?} {lossy:?}");
    assert!(before.stalled_ticks == 0 && lossy.stalled_ticks > 0, "{before:?} {lossy:?}");
}

#[test]
fn input_delay_takes_rollbacks_away_and_smoothing_only_their_jumps() {
    let mut lab = lab(Dials { delay_ms: 60, ..RAW });
    assert!(readings(&mut lab, |_| {}).rollbacks > 3);
    assert_eq!(readings(&mut lab, |dials| dials.input_delay = 6).rollbacks, 0);
    assert!(
        lab.machines[YOU]
            .trace
            .moments()
            .iter()
            .all(|moment| matches!(moment.guess, None | Some(Guess::Needless)))
    );

    let raw = readings(&mut lab, |dials| (dials.input_delay, dials.delay_ms) = (1, 150));
    let guesses: Vec<_> =
        lab.machines[YOU].trace.moments().iter().filter_map(|moment| moment.guess).collect();
    assert!(
        guesses.contains(&Guess::Right)
            && guesses.contains(&Guess::Wrong)
            && matches!(guesses.last(), Some(Guess::Open(_)))
    );
    for mode in [SmoothingMode::Chase, SmoothingMode::Correction] {
        let smooth = readings(&mut lab, |dials| dials.smoothing = mode);
        assert!(
            smooth.rollbacks > 3 && smooth.largest_jump_m < raw.largest_jump_m / 3.0,
            "{raw:?} {smooth:?}"
        );
    }
    // You stand still, so the bot's machine always guesses right.
    assert_eq!(lab.machines[BOT].trace.readings().rollbacks, 0);
}

#[test]
fn time_slows_stops_and_steps() {
    let mut lab = lab(Dials::USUAL);
    let mut ticks_in_two_seconds = |speed, is_paused| {
        (lab.dials.speed, lab.dials.is_paused) = (speed, is_paused);
        let before = tick(&lab);
        run(&mut lab, 2.0);
        f64::from(tick(&lab) - before)
    };
    for (speed, is_paused, expected) in [(1.0, false, 120.0), (0.1, false, 12.0), (1.0, true, 0.0)] {
        crate::assert_near(ticks_in_two_seconds(speed, is_paused), expected, expected / 10.0);
    }
    let before = tick(&lab);
    (0..5).for_each(|_| lab.step());
    run(&mut lab, 1.0);
    assert_eq!(tick(&lab), before + 5);
}

#[test]
fn a_cut_stalls_both_and_they_meet_again_however_long_it_lasted() {
    for seconds in [0.8, 20.0, 400.0] {
        let mut lab = lab(Dials::USUAL);
        run(&mut lab, 1.0);
        lab.dials.is_cut = true;
        run(&mut lab, 0.8);
        assert!(lab.machines.iter().all(|machine| machine.trace.readings().stalled_ticks > 20));
        run(&mut lab, seconds - 0.8);
        assert_eq!(lab.is_united(), seconds < 1.0);
        let mended = readings(&mut lab, |dials| dials.is_cut = false);
        assert!(
            lab.is_united() && mended.stalled_ticks == 0 && mended.rollbacks > 0,
            "{seconds}: {mended:?} {:?}",
            lab.news
        );
    }
}

#[test]
fn a_planted_desync_shows_and_is_found_and_repaired_every_time() {
    let mut lab = lab(Dials::USUAL);
    let disagreement = |lab: &Lab| {
        let tick = lab.machines.iter().map(|machine| machine.history.last().unwrap().tick).min().unwrap();
        let [yours, bots] = lab
            .machines
            .each_ref()
            .map(|machine| machine.history.iter().find(|state| state.tick == tick).unwrap());
        let seat = lab.machines[BOT].seat;
        (yours.seats[seat].body.position - bots.seats[seat].body.position).length()
    };
    for round in 0..7 {
        run(&mut lab, 2.0);
        lab.plant_desync();
        run(&mut lab, 0.08);
        assert!(lab.desync == Some(Event::Planted) && disagreement(&lab) > 1.5, "round {round}");
        run(&mut lab, 2.5);
        let events: Vec<_> =
            lab.machines[YOU].trace.moments().iter().filter_map(|moment| moment.event).collect();
        assert_eq!(events, [Event::Planted, Event::Found, Event::Repaired], "round {round}: {:?}", lab.news);
        let news = lab.news.as_deref().unwrap();
        assert!(news.contains("position") && news.contains("Bot's machine"), "round {round}: {news}");
    }
}

#[test]
fn each_experiment_is_done_by_doing_what_it_asks_and_not_by_waiting() {
    let tasks: [fn(&mut Lab); 5] = [
        |lab| lab.dials.delay_ms = 100,
        |lab| lab.dials.input_delay = 5,
        |lab| lab.dials.smoothing = SmoothingMode::Correction,
        |lab| {
            lab.dials.is_cut = true;
            run(lab, 12.0);
            assert!(lab.is_parted() && lab.news.as_ref().unwrap().contains("plays on alone"));
            lab.dials.is_cut = false;
        },
        Lab::plant_desync,
    ];
    let mut lab = lab(Dials::USUAL);
    let is_done_soon = |lab: &mut Lab, is_done: fn(&Lab) -> bool| {
        (0..100).any(|_| {
            run(lab, 0.1);
            is_done(lab)
        })
    };
    for (experiment, task) in EXPERIMENTS.iter().zip(tasks) {
        experiment.begin(&mut lab);
        assert!(!is_done_soon(&mut lab, experiment.is_done), "{}", experiment.title);
        task(&mut lab);
        assert!(is_done_soon(&mut lab, experiment.is_done), "{}", experiment.title);
    }
}
