//! One model's frames.

use ck_args::{SceneFlags, Stage};
use ck_demos::Parameters;
use ck_scene::view_file::AnimationChoice;
use ck_scene::{Eye, Turntable, Viewpoint};

use super::views::Lines;
use super::{MOST_FRAMES, Sequence};
use crate::usage::{WrongUsage, require};

pub(crate) struct Frames<'a> {
    pub(crate) count: usize,
    /// That of the frame that was last gone to, and before that of the first.
    pub(crate) stage: Stage,
    /// `None` if the scene stands still.
    motion: Option<Motion<'a>>,
    /// `None` if each frame's stage has its own.
    camera: Option<Camera>,
}

enum Motion<'a> {
    Play(Player),
    Views { flags: SceneFlags, loaded: Stage, lines: Lines<'a> },
}

enum Camera {
    Fixed(Eye),
    Turning(Turntable),
}

/// Stages a model at the moments of an animation.
struct Player {
    flags: SceneFlags,
    loaded: Stage,
    start: f64,
    duration: f64,
    fps: f64,
}

impl<'a> Frames<'a> {
    /// `loaded` is as [`SceneFlags::load`] made it.
    pub(crate) fn new(
        sequence: &'a Sequence,
        flags: &SceneFlags,
        mut loaded: Stage,
    ) -> anyhow::Result<Self> {
        if sequence.is_still() {
            flags.apply(&mut loaded)?;
            return Ok(Self { count: 1, stage: loaded, motion: None, camera: None });
        }
        if let Some(views) = sequence.views() {
            let (mut flags, lines) = (flags.clone(), views.lines()?);
            // An error is then told by its line, and not laid at the door of `--view`.
            flags.pose.view = None;
            let stage = loaded.clone();
            let motion = Some(Motion::Views { flags, loaded, lines });
            let mut frames = Self { count: views.count(), stage, motion, camera: None };
            return frames.go_to(0).map(|()| frames);
        }

        let stage = flags.restage(&loaded, loaded.view_file.clone())?;
        let mut plain = flags.clone();
        plain.camera = flags.camera.for_framing(stage.view.size);
        let viewpoint = plain.restage(&loaded, loaded.view_file.clone())?.view.viewpoint;
        let is_carried = matches!(viewpoint, Viewpoint::Node(_))
            || flags.camera.camera.is_some()
            || loaded.view_file.camera.node.is_some();
        let player = sequence.plays.then(|| Player::new(flags, loaded, &stage, sequence.fps));
        let player = player.transpose()?;
        let count = match (sequence.turntable, &player) {
            (None, Some(player)) => player.count()?,
            (count, _) => count.unwrap_or(1),
        };

        // A frame that cannot be staged fails when its turn comes.
        let poses =
            (0..if player.is_some() { count } else { 1 }).filter_map(|index| match &player {
                Some(player) => player.stage(index).ok().map(|stage| stage.scene),
                None => Some(stage.scene.clone()),
            });
        let (scene, view) = (&stage.scene, &stage.view);
        let camera = match (viewpoint, sequence.turntable) {
            (Viewpoint::Framed(framing), Some(_)) => {
                let table = Turntable::framing(&framing, poses, view)?;
                Some(Camera::Turning(Turntable {
                    start: flags.camera.fitted(table.start),
                    ..table
                }))
            }
            (Viewpoint::Framed(framing), None) => {
                Some(Camera::Fixed(flags.camera.fitted(framing.steady_eye(poses, view)?)))
            }
            (_, Some(_)) => Some(Camera::Turning(Turntable::new(
                scene,
                &view.clone().with_viewpoint(stage.eye()?),
            )?)),
            (_, None) if is_carried => None,
            (_, None) => Some(Camera::Fixed(view.eye(scene)?)),
        };
        Ok(Self { count, stage, motion: player.map(Motion::Play), camera })
    }

    /// Makes [`stage`](Self::stage) that of a frame. Frames may be left out, but come in order.
    pub(crate) fn go_to(&mut self, index: usize) -> anyhow::Result<()> {
        match &mut self.motion {
            None => {}
            Some(Motion::Play(player)) => self.stage = player.stage(index)?,
            Some(Motion::Views { flags, loaded, lines }) => {
                let file = lines.frame(index, &loaded.view_file)?;
                self.stage = flags.restage(loaded, file).map_err(|cause| {
                    if matches!(cause, ck_args::Error::Flag { .. }) {
                        cause.into()
                    } else {
                        lines.fault(cause)
                    }
                })?;
            }
        }
        let eye = match &self.camera {
            None => return Ok(()),
            Some(Camera::Fixed(eye)) => *eye,
            Some(Camera::Turning(turntable)) => turntable.eye(index, self.count),
        };
        self.stage.view = self.stage.view.clone().with_viewpoint(eye);
        Ok(())
    }

    /// Says where the present frame comes from, if that is a line of a file.
    pub(crate) fn blame(&self, cause: ck_scene::Error) -> anyhow::Error {
        match &self.motion {
            Some(Motion::Views { lines, .. }) => lines.fault(cause),
            _ => cause.into(),
        }
    }
}

impl Player {
    /// `first` is `loaded` with the flags applied.
    fn new(flags: &SceneFlags, loaded: Stage, first: &Stage, fps: f64) -> Result<Self, WrongUsage> {
        let index = if let Some(AnimationChoice::Index(index)) = first.view_file.animation {
            index
        } else {
            0
        };
        let duration = match (first.scene.animations().get(index), &first.demo) {
            (Some(animation), _) => animation.duration(),
            (None, Some((demo, _))) if demo.plays() => Parameters::PERIOD,
            _ => return Err(WrongUsage("--play: nothing in the scene moves".into())),
        };
        let (mut flags, start) = (flags.clone(), first.view_file.time.unwrap_or(0.0));
        flags.pose.time = None;
        Ok(Self { flags, loaded, start, duration, fps })
    }

    /// The end itself is left out, since in a loop it is the start again.
    fn count(&self) -> Result<usize, WrongUsage> {
        let Self { start, duration, fps, .. } = *self;
        require!(start <= duration, "--time: the animation ends at {} seconds", duration as f32);
        let count = ((duration - start) * fps).round().max(1.0);
        require!(
            count <= MOST_FRAMES.into(),
            "--play: {count} frames are more than the limit of {MOST_FRAMES}; lower --fps"
        );
        Ok(count as usize)
    }

    fn stage(&self, index: usize) -> Result<Stage, ck_args::Error> {
        let (mut file, time) =
            (self.loaded.view_file.clone(), self.start + index as f64 / self.fps);
        let is_over = time > self.duration && self.duration > 0.0;
        file.time = Some(if is_over { time % self.duration } else { time });
        self.flags.restage(&self.loaded, file)
    }
}
