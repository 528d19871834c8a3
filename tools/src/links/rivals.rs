//! Where one player saw the other ships: how far rollbacks moved them, and how far they were from the truth.

use seedcade_shared::{
    Millis, Seat, Tick,
    games::five_point_five::{ARENA_SIZE, Ship, View},
};

/// The client fades a correction out at this rate per second, unless it is over `LARGEST_SLIDE_PX`.
const FADE_RATE: f32 = 12.0;
const LARGEST_SLIDE_PX: f32 = 280.0;

/// A ship's place and heading in one round.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    round: u8,
    /// The pixels across and down, and the degrees.
    values: [f32; 3],
}

impl Pose {
    /// A ship that is out of play has none.
    pub(super) fn of(ship: &Ship, view: &View) -> Option<Self> {
        let [x, y] = ship.pos.to_px();
        let values = [x, y, ship.heading.to_radians().to_degrees()];
        ship.status.is_in_play().then_some(Self { round: view.round, values })
    }

    /// The shortest way from `other` to this pose, if they are of the same round.
    fn minus(self, other: Self) -> Option<[f32; 3]> {
        let [width, height] = ARENA_SIZE.to_px();
        let shortest = |axis: usize| {
            let (apart, span) = (self.values[axis] - other.values[axis], [width, height, 360.0][axis]);
            apart - span * (apart / span).round()
        };
        (self.round == other.round).then(|| std::array::from_fn(shortest))
    }
}

/// Differences between poses.
#[derive(Default)]
pub(crate) struct Distances {
    pub(crate) px: Vec<f64>,
    pub(crate) degrees: Vec<f64>,
}

impl Distances {
    fn push(&mut self, [x, y, degrees]: [f32; 3]) {
        self.px.push(x.hypot(y).into());
        self.degrees.push(degrees.abs().into());
    }

    fn extend(&mut self, other: Self) {
        self.px.extend(other.px);
        self.degrees.extend(other.degrees);
    }
}

/// One rival in one frame.
struct Sighting {
    tick: Tick,
    seat: usize,
    predicted: Pose,
    drawn: Pose,
}

#[derive(Default)]
pub(crate) struct RivalStats {
    /// What is left of each seat's corrections.
    fading: Vec<[f32; 3]>,
    sightings: Vec<Sighting>,
    corrections: Distances,
    /// How far the predicted pose was from the server's for the same tick, in each frame.
    pub(crate) prediction_errors: Distances,
    /// The same for the pose that is drawn, which includes the corrections that are still fading.
    pub(crate) drawn_errors: Distances,
}

impl RivalStats {
    /// Notes a frame. `wrong` is the prediction that a rollback has just replaced with `view`.
    pub(super) fn drew(
        &mut self,
        own: Seat,
        tick: Tick,
        view: &View,
        wrong: Option<&View>,
        frame_ms: Millis,
    ) {
        self.fading.resize(view.ships.len(), [0.0; 3]);
        let left = (-FADE_RATE * frame_ms as f32 / 1000.0).exp();
        for ship in view.ships.iter().filter(|ship| ship.seat != own) {
            let (seat, predicted) = (ship.seat.index(), Pose::of(ship, view));
            let correction = wrong.and_then(|wrong| Pose::of(&wrong.ships[seat], wrong)?.minus(predicted?));
            self.fading[seat] = match add(self.fading[seat], correction.unwrap_or_default()) {
                [x, y, _] if x.hypot(y) > LARGEST_SLIDE_PX => [0.0; 3],
                sum => sum.map(|value| value * left),
            };
            correction.into_iter().for_each(|correction| self.corrections.push(correction));
            if let Some(predicted) = predicted {
                let drawn = Pose { values: add(predicted.values, self.fading[seat]), ..predicted };
                self.sightings.push(Sighting { tick, seat, predicted, drawn });
            }
        }
    }

    /// Measures the errors, given each seat's true pose on each tick.
    pub(super) fn compare(&mut self, truth: impl Fn(Tick, usize) -> Option<Pose>) {
        for Sighting { tick, seat, predicted, drawn } in std::mem::take(&mut self.sightings) {
            for (pose, errors) in [(predicted, &mut self.prediction_errors), (drawn, &mut self.drawn_errors)]
            {
                truth(tick, seat)
                    .and_then(|truth| pose.minus(truth))
                    .into_iter()
                    .for_each(|it| errors.push(it));
            }
        }
    }

    /// How far each rollback moved or turned a ship, before smoothing. Those of size zero are left out.
    pub(crate) fn corrections(&self) -> Distances {
        let changes = |sizes: &[f64]| sizes.iter().copied().filter(|&size| size > 0.0).collect();
        Distances { px: changes(&self.corrections.px), degrees: changes(&self.corrections.degrees) }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.corrections.extend(other.corrections);
        self.prediction_errors.extend(other.prediction_errors);
        self.drawn_errors.extend(other.drawn_errors);
    }
}

fn add(one: [f32; 3], other: [f32; 3]) -> [f32; 3] {
    std::array::from_fn(|axis| one[axis] + other[axis])
}
