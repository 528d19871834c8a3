//! Animation clips, and the state machine that plays them.

use macroquad::{
    math::Affine2,
    prelude::{Vec2, vec2},
};

/// One clip blends into the next over this long.
const BLEND_SECONDS: f32 = 0.09;
const JOINTS: usize = u64::BITS as usize;

/// How a joint leaves its rest: the shift right, the shift down, the degrees clockwise, and the scales of
/// width and height.
type JointTransform = [f32; 5];

pub(crate) struct Clip {
    /// The number of keyframes in a second.
    pub(super) rate: f32,
    /// The clip that follows this one. A clip with none loops, and a clip that follows itself holds its last
    /// frame.
    pub(super) then: Option<&'static Self>,
    pub(super) frames: &'static [Keyframe],
}

pub(super) struct Keyframe {
    /// One bit for each joint. A set bit shows a part that is hidden at rest, or hides one that shows at
    /// rest.
    pub(super) toggled: u64,
    pub(super) joints: &'static [(u8, JointTransform)],
}

#[derive(Clone, PartialEq)]
pub(crate) struct Pose {
    toggled: u64,
    joints: [JointTransform; JOINTS],
}

impl Pose {
    pub(super) const REST: Self = Self { toggled: 0, joints: [[0.0, 0.0, 0.0, 1.0, 1.0]; JOINTS] };

    pub(super) fn toggles(&self, joint: usize) -> bool {
        self.toggled >> joint & 1 == 1
    }

    pub(super) fn joint_transform(&self, joint: usize, pivot: Vec2) -> Affine2 {
        let [x, y, degrees, width, height] = self.joints[joint];
        Affine2::from_scale_angle_translation(vec2(width, height), degrees.to_radians(), pivot + vec2(x, y))
            * Affine2::from_translation(-pivot)
    }

    /// Blends the joints towards `other`. This pose still decides which parts show.
    fn towards(mut self, other: &Self, share: f32) -> Self {
        let pairs = self.joints.as_flattened_mut().iter_mut().zip(other.joints.as_flattened());
        pairs.for_each(|(own, other)| *own += (other - *own) * share);
        self
    }
}

impl Clip {
    /// Returns the pose at `seconds` after the start of the clip.
    pub(crate) fn at(&self, seconds: f32) -> Pose {
        let position = seconds.max(0.0) * self.rate;
        self.still(position as usize).towards(&self.still(position as usize + 1), position.fract())
    }

    pub(crate) fn still(&self, frame: usize) -> Pose {
        let count = self.frames.len();
        let frame = &self.frames[if self.then.is_none() { frame % count } else { frame.min(count - 1) }];
        let mut pose = Pose { toggled: frame.toggled, ..Pose::REST };
        frame
            .joints
            .iter()
            .for_each(|&(joint, joint_transform)| pose.joints[usize::from(joint)] = joint_transform);
        pose
    }
}

/// Plays one figure's clips: a loop while it is idle, and actions that interrupt the loop.
pub(crate) struct Animator {
    clip: &'static Clip,
    age: f32,
    /// The pose in which the previous clip was left. The present clip blends in from it.
    left: Pose,
}

impl Animator {
    pub(crate) fn new(clip: &'static Clip) -> Self {
        Self { clip, age: 0.0, left: clip.still(0) }
    }

    /// Starts `clip` now, whatever is playing.
    pub(crate) fn play(&mut self, clip: &'static Clip) {
        *self = Self { clip, age: 0.0, left: self.pose() };
    }

    /// Switches to the looping `clip`, unless an action is still playing.
    pub(crate) fn loop_when_idle(&mut self, clip: &'static Clip) {
        if self.clip.then.is_none() && !self.is_playing(clip) {
            self.play(clip);
        }
    }

    pub(crate) fn is_playing(&self, clip: &'static Clip) -> bool {
        std::ptr::eq(self.clip, clip)
    }

    pub(crate) fn update(&mut self, dt: f32) {
        self.age += dt;
        let has_ended = self.age * self.clip.rate >= self.clip.frames.len() as f32;
        if let Some(next) = self.clip.then.filter(|&next| has_ended && !self.is_playing(next)) {
            self.play(next);
        }
    }

    pub(crate) fn pose(&self) -> Pose {
        self.clip.at(self.age).towards(&self.left, (1.0 - self.age / BLEND_SECONDS).max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::fighter::{CROUCH, JAB, KO, STAND},
        *,
    };

    fn after(animator: &mut Animator, seconds: f32) -> &mut Animator {
        (0..(seconds * 100.0) as u32).for_each(|_| animator.update(0.01));
        animator
    }

    #[test]
    fn an_action_plays_out_and_hands_over_but_a_loop_gives_way_at_once() {
        let mut animator = Animator::new(&STAND);
        animator.play(&JAB);
        after(&mut animator, 0.3).loop_when_idle(&CROUCH);
        assert!(animator.is_playing(&JAB) && after(&mut animator, 0.3).is_playing(&STAND));
        animator.loop_when_idle(&CROUCH);
        assert!(after(&mut animator, 30.0).is_playing(&CROUCH));
    }

    #[test]
    fn a_change_of_clip_starts_from_the_last_pose_and_a_clip_that_follows_itself_holds() {
        let mut animator = Animator::new(&STAND);
        let before = after(&mut animator, 0.2).pose();
        animator.play(&KO);
        let mut pairs = animator.pose().joints.into_iter().flatten().zip(before.joints.into_iter().flatten());
        assert!(pairs.all(|(now, then)| (now - then).abs() < 1e-3));
        assert!(after(&mut animator, 9.0).pose() == KO.still(usize::MAX));
    }
}
