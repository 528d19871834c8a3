//! The network and frame figures that F3 shows.

use seedcade_shared::{Millis, session::Stats};

use crate::{
    gfx::{Text, palette},
    ui::{Layout, Ui},
};

const SAMPLE_EVERY: Millis = 1000;

#[derive(Default)]
pub(crate) struct StatsOverlay {
    pub(crate) is_shown: bool,
    sample: Stats,
    sampled_at: Millis,
    frames: u32,
    lines: Vec<String>,
}

impl StatsOverlay {
    pub(crate) fn update(&mut self, stats: Stats, now: Millis) {
        self.frames += 1;
        let elapsed = now - self.sampled_at;
        if elapsed < SAMPLE_EVERY {
            return;
        }
        let rate = |counter: fn(&Stats) -> u64| {
            counter(&stats).saturating_sub(counter(&self.sample)) * 1000 / elapsed
        };
        self.lines = vec![
            format!("Ping {} ms", stats.ping_ms),
            format!("Down {} B/s, up {} B/s", rate(|stats| stats.bytes_down), rate(|stats| stats.bytes_up)),
            format!("Rollbacks {}/s, desyncs {}", rate(|stats| stats.rollbacks), stats.desyncs),
            format!("Frame {:.1} ms", elapsed as f32 / self.frames as f32),
        ];
        (self.sample, self.sampled_at, self.frames) = (stats, now, 0);
    }

    /// The counters as they stood at most a second ago.
    pub(crate) fn sample(&self) -> Stats {
        self.sample
    }

    pub(crate) fn draw(&self, ui: &mut Ui) {
        if !self.is_shown {
            return;
        }
        let card = ui.safe.inset(10.0, 10.0).cut_bottom(106.0).cut_right(200.0);
        ui.card(card);
        let effects = format!("Effects {}%", ui.quality.share * 100.0);
        for (row, line) in self.lines.iter().chain([&effects]).enumerate() {
            let rect = card.inset(12.0, 12.0).cell(1, self.lines.len() + 1, row);
            ui.canvas.text(line, rect, Text::SMALL.color(palette::GREEN));
        }
    }
}
