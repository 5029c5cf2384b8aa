//! The pitch for Ball: the most level circle on the map, with a goal at each end.

use super::Survey;
use crate::bot::Route;
use crate::math::{ratio, whole};
use crate::{Angle, Form, Fx, Vec2};

/// The largest that is level enough is taken.
const RADII_M: [Fx; 3] = [whole(30), whole(25), whole(20)];
/// Room to get behind a ball at the fence.
const RUN_OFF_M: Fx = whole(6);
/// Means over the pitch of the gradient's square, on which a cliff tells more than a long slope.
const GOOD_ROUGHNESS: Fx = ratio(1, 8);
const WORST_ROUGHNESS: Fx = ratio(3, 5);
/// Samples from the centre to the fence.
const SAMPLES: i64 = 5;

/// A round pitch. Its fence holds the ball in, and nobody else.
#[non_exhaustive]
pub struct Pitch {
    /// Where the ball drops in.
    pub centre: Vec2,
    /// To the fence, in metres.
    pub radius: Fx,
    /// From the centre to one goal. The other is opposite.
    pub heading: Angle,
    /// Between a goal's posts, in metres.
    pub goal_width: Fx,
    /// For a bot that has strayed.
    pub(crate) on_foot: Route,
}

impl Pitch {
    pub(in crate::party) fn lay_out(survey: &Survey) -> Result<Self, &'static str> {
        let fitting = RADII_M.into_iter().filter(|&radius| (radius + RUN_OFF_M) * 2 <= survey.shorter_side());
        let mut best = None;
        for radius in fitting {
            let places = survey.places(radius + RUN_OFF_M).into_iter();
            let usable = places.filter(|&centre| survey.is_clear_of_props(centre, whole(4)));
            let rated = usable.map(|centre| (roughness(survey, centre, radius), centre, radius));
            // Of equals, the nearest to the middle.
            best = rated.min_by_key(|&(roughness, centre, _)| roughness + centre.length() / 10_000).or(best);
            if best.is_some_and(|(roughness, ..)| roughness <= GOOD_ROUGHNESS) {
                break;
            }
        }
        let (roughness, centre, radius) = best.ok_or("a map of at least 52 m each way, with open ground")?;
        if roughness > WORST_ROUGHNESS {
            return Err("a circle of 40 m that is level enough to run on");
        }
        let headings = (0..16).map(|step| Angle(step * (Angle::HALF.0 / 16)));
        let heading = headings.min_by_key(|heading| unfairness(survey, centre, heading.direction() * radius));
        Ok(Self {
            centre,
            radius,
            heading: heading.unwrap_or_default(),
            goal_width: radius * ratio(2, 5),
            on_foot: survey.on_foot.route_to(centre),
        })
    }

    /// The middle of a goal's mouth. End 0 lies along the heading.
    pub fn goal(&self, end: u8) -> Vec2 {
        self.centre + self.heading.direction() * if end == 0 { self.radius } else { -self.radius }
    }
}

fn roughness(survey: &Survey, centre: Vec2, radius: Fx) -> Fx {
    let (mut total, mut count) = (Fx::ZERO, 0);
    for row in -SAMPLES..=SAMPLES {
        for column in
            (-SAMPLES..=SAMPLES).filter(|column| column * column + row * row <= SAMPLES * SAMPLES + 1)
        {
            let offset = Vec2::new(radius * column / SAMPLES, radius * row / SAMPLES);
            let gradient = survey.world.terrain().gradient(centre + offset).capped(whole(3));
            total += gradient.dot(gradient);
            count += 1;
        }
    }
    let props = survey.world.map().props().iter().filter(|prop| (prop.position - centre).is_within(radius));
    total / count + props.map(|prop| prop.radius).sum::<Fx>() / 400
}

/// How unlike the two ends are, and how hard to reach.
fn unfairness(survey: &Survey, centre: Vec2, to_goal: Vec2) -> Fx {
    let (terrain, slides) = (survey.world.terrain(), survey.world.slide_gradient(Form::Car));
    let at_distance = |share: Fx| {
        let ends = [centre + to_goal * share, centre - to_goal * share];
        let is_awkward = |end: &&Vec2| {
            !terrain.gradient(**end).is_within(slides) || !survey.is_clear_of_props(**end, whole(4))
        };
        (terrain.height(ends[0]) - terrain.height(ends[1])).abs()
            + whole(2) * ends.iter().filter(is_awkward).count() as i64
    };
    [ratio(1, 2), ratio(3, 4), Fx::ONE].into_iter().map(at_distance).sum()
}
