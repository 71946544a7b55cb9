//! Connecting to the window system, with a plain reason when that fails.

use winit::event_loop::EventLoop;

use crate::Error;

pub(super) fn connect() -> Result<EventLoop<()>, Error> {
    #[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
    let place = check()?;
    #[cfg(not(all(unix, not(any(target_vendor = "apple", target_os = "android")))))]
    let place = "the display";
    EventLoop::new().map_err(|cause| refusal(format_args!("{place}: {}", reason(&cause))))
}

pub(super) fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::Window(reason(&cause))
}

/// winit starts its messages with a place in its own source, which tells a user nothing.
fn reason(cause: &impl std::fmt::Display) -> String {
    let text = cause.to_string();
    let after_place = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    after_place.map_or(&*text, |(_, reason)| reason).trim_end_matches('.').to_owned()
}

/// Finds what winit would panic on, and names the display that it will choose.
#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
fn check() -> Result<String, Error> {
    let is_set = |name: &&str| std::env::var(name).is_ok_and(|value| !value.is_empty());
    let variable = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].into_iter().find(is_set);
    let variable = variable.ok_or(Error::NoDisplay)?;
    if xkbcommon_dl::xkbcommon_option().is_none() {
        let (library, package) = ("libxkbcommon.so.0", "libxkbcommon0");
        return Err(Error::MissingLibrary { library, package });
    }
    if variable == "DISPLAY" && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        let (library, package) = ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0");
        return Err(Error::MissingLibrary { library, package });
    }
    Ok(format!("{variable}={:?}", std::env::var(variable).unwrap_or_default()))
}
