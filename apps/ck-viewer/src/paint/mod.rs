//! Filling the window: the scene's picture, and egui's meshes over it.

mod meshes;
mod picture;

use std::sync::OnceLock;

use ck_scene::raster::Rect;
pub(crate) use meshes::MeshPainter;
pub(crate) use picture::Picture;

/// Makes this thread one of those that draw, so that no stage of a frame is handed to a sleeping
/// thread and then waited for.
///
/// Other threads keep rayon's global pool, so a frame never picks up a long job of the loader's.
pub(crate) fn join_pool() {
    // A thread cannot leave its pool, so the pool must outlive every viewer. If none can be made,
    // frames are drawn on the pool that this thread would use anyway.
    static POOL: OnceLock<Option<rayon::ThreadPool>> = OnceLock::new();
    POOL.get_or_init(|| rayon::ThreadPoolBuilder::new().use_current_thread().build().ok());
}

/// The whole pixels nearest to a rectangle of egui's points.
pub(crate) fn to_pixels(rect: egui::Rect, pixels_per_point: f32) -> Rect {
    let [left, top, right, bottom] = [rect.left(), rect.top(), rect.right(), rect.bottom()]
        .map(|points| (points * pixels_per_point).round() as i32);
    Rect { left, top, right, bottom }
}
