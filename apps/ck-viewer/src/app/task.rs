//! Reading a file on another thread, so that the window keeps answering.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::content::Refusal;

#[derive(Debug)]
pub(super) struct Task<T>(Receiver<Result<T, Refusal>>);

impl<T: Send + 'static> Task<T> {
    /// Asks for a frame once `read` is done.
    pub(super) fn start(
        context: &egui::Context,
        read: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Self {
        let (context, (done, result)) = (context.clone(), mpsc::channel());
        // If the thread cannot start, the channel closes and says so.
        _ = std::thread::Builder::new().name("reader".into()).spawn(move || {
            _ = done.send(read());
            context.request_repaint();
        });
        Self(result)
    }

    /// The result, once there is one.
    pub(super) fn poll(&self) -> Option<Result<T, Refusal>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("the thread that reads it stopped".into())),
        }
    }
}
