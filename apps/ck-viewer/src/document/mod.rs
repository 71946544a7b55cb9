//! The open scene: its camera, its selection, and the user's changes to it.

mod history;
mod lesson;
mod look;
mod rig;
mod statistics;
mod timeline;

use std::borrow::Cow;
use std::path::PathBuf;

use ck_scene::math::Trs3;
use ck_scene::view_file::AnimationChoice;
use ck_scene::{Error, Lens, NodeId, Scene, View, ViewFile};
use history::History;
pub(crate) use history::{Change, Direction};
pub(crate) use lesson::Lesson;
pub(crate) use rig::{Rig, is_shaded};
pub(crate) use statistics::Statistics;

use crate::content::{Content, Moment, Subject};

#[derive(Debug)]
pub(crate) struct Document {
    scene: Scene,
    /// The scene as its subject gives it. A saved view holds the differences from this.
    unposed: Scene,
    subject: Option<Subject>,
    lesson: Option<Lesson>,
    moment: Option<Moment>,
    environment_file: Option<PathBuf>,
    rig: Rig,
    selection: Option<NodeId>,
    history: History,
    /// The poses and joint values that a reload found no part for, until one does.
    orphans: ViewFile,
    /// Differs from that of every document before it.
    identity: u64,
    /// Changes whenever the scene may have.
    revision: u64,
    /// Changes whenever nodes may have come or gone.
    structure: u64,
}

impl Document {
    pub(crate) fn new(content: Content) -> Self {
        let Content { scene, view, subject, unposed, moment, parameters, environment, .. } =
            content;
        Self {
            unposed: unposed.unwrap_or_else(|| scene.clone()),
            lesson: Lesson::of(subject.as_ref(), parameters),
            subject,
            moment,
            environment_file: environment,
            rig: Rig::new(view, &scene),
            scene,
            selection: None,
            history: History::default(),
            orphans: ViewFile::default(),
            identity: 0,
            revision: 0,
            structure: 0,
        }
    }

    /// Replaces the view, and makes its camera the one that a reset goes back to.
    pub(crate) fn start_in(&mut self, view: View) {
        self.rig = Rig::new(view, &self.scene);
    }

    /// Takes the place of another, so that what was kept of that one is seen to be out of date.
    pub(crate) fn succeed(&mut self, other: &Self) {
        self.identity = other.identity + 1;
        (self.revision, self.structure) = (other.revision + 1, other.structure + 1);
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(crate) fn view(&self) -> &View {
        &self.rig.view
    }

    pub(crate) fn rig(&mut self) -> (&mut Rig, &Scene) {
        (&mut self.rig, &self.scene)
    }

    pub(crate) fn is_orthographic(&self) -> bool {
        let eye = self.view().eye(&self.scene);
        eye.is_ok_and(|eye| matches!(eye.camera.lens, Lens::Orthographic(_)))
    }

    pub(crate) fn subject(&self) -> Option<&Subject> {
        self.subject.as_ref()
    }

    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        self.lesson.as_ref()
    }

    pub(crate) fn identity(&self) -> u64 {
        self.identity
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn structure(&self) -> u64 {
        self.structure
    }

    pub(crate) fn selection(&self) -> Option<NodeId> {
        self.selection.filter(|&id| self.scene.get(id).is_some())
    }

    /// The transform that posing the selection moves.
    pub(crate) fn part(&self) -> Option<NodeId> {
        self.scene.part_of(self.selection?)
    }

    pub(crate) fn select(&mut self, node: Option<NodeId>) {
        self.selection = node;
    }

    /// Lends the scene for changes that are no step of the history.
    pub(crate) fn alter<T>(&mut self, change: impl FnOnce(&mut Scene) -> T) -> T {
        let before = self.scene.node_count();
        let result = change(&mut self.scene);
        self.scene.deform();
        self.revision += 1;
        self.structure += u64::from(self.scene.node_count() != before);
        result
    }

    /// Makes a change that can be undone. Until [`end_gesture`](Self::end_gesture), changes to one
    /// thing are one step.
    pub(crate) fn edit(&mut self, change: Change) {
        if let Some(reverse) = self.apply(&change).filter(|reverse| *reverse != change) {
            self.history.record(reverse);
        }
    }

    pub(crate) fn end_gesture(&mut self) {
        self.history.close();
    }

    pub(crate) fn can_step(&self, direction: Direction) -> bool {
        self.history.next(direction).is_some()
    }

    pub(crate) fn step(&mut self, direction: Direction) {
        if let Some(change) = self.history.next(direction).cloned() {
            let reverse = self.apply(&change).unwrap_or(change);
            self.history.pass(direction, reverse);
        }
    }

    pub(crate) fn has_unsaved_poses(&self) -> bool {
        self.history.has_unsaved_poses()
    }

    pub(crate) fn mark_saved(&mut self) {
        self.history.mark_saved();
    }

    /// A part's transform as its subject gives it.
    pub(crate) fn rest_pose(&self, part: NodeId) -> Option<Trs3> {
        self.unposed.get(part)?.transform().copied()
    }

    /// All that decides the picture.
    pub(crate) fn capture(&self) -> Result<ViewFile, Error> {
        let mut file = self.differences(self.view())?;
        file.animation = self.moment.map(|it| AnimationChoice::Index(it.animation));
        file.environment.clone_from(&self.environment_file);
        file.time = self.moment.map(|it| it.seconds);
        if let Some(Subject::Model(path)) = &self.subject {
            file.model = Some(path.clone());
        }
        if let Some(lesson) = &self.lesson {
            lesson.describe(&mut file);
        }
        Ok(file)
    }

    /// Puts in a new version of the scene, keeping the camera, the selection, the poses and what is
    /// hidden. Returns the posed parts and joints that it lacks.
    pub(crate) fn replace_scene(&mut self, unposed: Scene) -> Vec<String> {
        let (mut scene, any_view) = (unposed.clone(), View::default());
        let mut kept = self.differences(&any_view).unwrap_or_default();
        self.moment = timeline::set_to(&mut scene, self.moment);
        let is_part =
            |path: &str| scene.find_path(path).is_some_and(|id| scene[id].transform().is_some());
        let ViewFile { mut poses, mut joints, .. } = std::mem::take(&mut self.orphans);
        poses.append(&mut kept.poses);
        joints.append(&mut kept.joints);
        self.orphans.poses = poses.extract_if(.., |path, _| !is_part(path)).collect();
        let fits = |name: &str, value: &mut f64| {
            let joint =
                scene.joint(scene.find_joint(name).ok()?).filter(|it| it.mimic.is_none())?;
            *value = joint.clamp(*value);
            Some(())
        };
        self.orphans.joints =
            joints.extract_if(.., |name, value| fits(name, value).is_none()).collect();
        (kept.poses, kept.joints) = (poses, joints);
        for paths in [&mut kept.hidden, &mut kept.shown] {
            paths.retain(|path| scene.find_path(path).is_some());
        }
        kept.variant.take_if(|name| scene.find_variant(name).is_err());
        // Every path, joint and variant has just been found, and nothing else can fail.
        _ = kept.apply(&mut scene, &any_view);
        self.rig.carry_over(&self.scene, &scene);
        self.selection = self.selection.and_then(|id| scene.find_path(&self.scene.path(id)?));
        self.unposed = unposed;
        self.alter(|old| *old = scene);
        self.structure += 1;
        self.orphans.poses.keys().chain(self.orphans.joints.keys()).cloned().collect()
    }

    /// Builds a demo's scene again from its parameters.
    pub(crate) fn rebuild(&mut self) {
        if let Some(scene) = self.lesson.as_ref().map(Lesson::scene) {
            self.replace_scene(scene);
        }
    }

    /// A view, with what the user has done to the scene.
    fn differences(&self, view: &View) -> Result<ViewFile, Error> {
        let mut untouched = Cow::Borrowed(&self.unposed);
        if self.moment.is_some() {
            timeline::set_to(untouched.to_mut(), self.moment);
        }
        ViewFile::capture(&self.scene, &untouched, view)
    }

    /// Makes a change that is no step of the history. Returns its reverse, unless its target is gone.
    pub(crate) fn apply(&mut self, change: &Change) -> Option<Change> {
        use std::mem::replace;
        Some(match change {
            Change::Pose(path, pose) => {
                let id = self.scene.find_path(path)?;
                let old = self.alter(|scene| Some(replace(scene[id].transform_mut()?, *pose)))?;
                Change::Pose(path.clone(), old)
            }
            Change::Joint(name, value) => {
                let id = self.scene.find_joint(name).ok()?;
                let (old, new) = self.scene.joint(id).map(|it| (it.value(), it.clamp(*value)))?;
                self.alter(|scene| scene.set_joint(id, new)).ok()?;
                Change::Joint(name.clone(), old)
            }
            Change::Hidden(path, hidden) => {
                let id = self.scene.find_path(path)?;
                let old = self.alter(|scene| replace(&mut scene[id].hidden, *hidden));
                Change::Hidden(path.clone(), old)
            }
            Change::Setting(name, numbers) => {
                let old = self.lesson.as_mut()?.set(name, numbers)?;
                self.rebuild();
                Change::Setting(name, old)
            }
        })
    }
}
