//! Who wins a channel. Like the bytecode, it runs on any number of lanes.

use std::hint::select_unpredictable;

use crate::compile::ChannelCode;
use crate::layout::{ChannelSlots, NOW};
use crate::math;
use crate::model::NONE;
use crate::vm::{Registers, lanes};

#[inline(always)]
pub(super) fn is_candidate(bid: u32, ready: u32, now: u32) -> bool {
    (f32::from_bits(bid) > 0.0) & (ready <= now)
}

/// Reads the bids, puts the winner in its register, and drops each waiting behaviour that is no longer a candidate.
///
/// Within a lane there must be no branch, hence `&`, `|` and `pick`.
#[inline(always)]
pub(super) fn decide<const L: usize>(
    code: &ChannelCode,
    slots: &ChannelSlots,
    frame: &mut (impl Registers<L> + ?Sized),
) {
    let number = f32::from_bits;
    let pick = |condition: bool, a: u32, b: u32| select_unpredictable(condition, a, b);
    let (now, running, held_since) = (frame.get(NOW), frame.get(slots.running), frame.get(slots.held_since));
    let (mut winner, mut best_priority, mut best_score) =
        ([NONE.to_bits(); L], [f32::NEG_INFINITY.to_bits(); L], [0; L]);
    for (position, bidder) in (0_i32..).zip(&code.bidders) {
        let (position, priority) = ((position as f32).to_bits(), bidder.priority);
        let (bid, inertia, step, ready) =
            (frame.get(bidder.bid), frame.get(bidder.inertia), frame.get(bidder.step), frame.get(bidder.ready));
        let mut is_committed = [0; L];
        if bidder.commits {
            let commit = frame.get(bidder.commit);
            is_committed = lanes(|lane| {
                ((running[lane] == position) & (math::elapsed(now[lane], held_since[lane]) < number(commit[lane])))
                    .into()
            });
        }
        let mut is_kept = [0; L];
        for lane in 0..L {
            let (is_running, is_candidate) =
                (running[lane] == position, is_candidate(bid[lane], ready[lane], now[lane]));
            let desire = number(bid[lane]) + number(pick(is_running, inertia[lane], 0));
            let score = number(pick(is_committed[lane] != 0, f32::INFINITY.to_bits(), desire.to_bits()));
            let outbids = (score > number(best_score[lane])) | ((score >= number(best_score[lane])) & is_running);
            let outranks =
                (priority > number(best_priority[lane])) | ((priority >= number(best_priority[lane])) & outbids);
            let wins = (is_candidate | (is_committed[lane] != 0)) & outranks;
            winner[lane] = pick(wins, position, winner[lane]);
            best_priority[lane] = pick(wins, priority.to_bits(), best_priority[lane]);
            best_score[lane] = pick(wins, score.to_bits(), best_score[lane]);
            is_kept[lane] = pick(is_candidate | is_running, u32::MAX, 0);
        }
        // Without a cooldown, one that is dropped is ready already.
        if bidder.rests {
            let cooldown = frame.get(bidder.cooldown);
            let rested = |lane: usize| math::later(now[lane], math::whole_ticks(number(cooldown[lane])));
            frame.set(bidder.ready, lanes(|lane| pick(step[lane] & !is_kept[lane] != 0, rested(lane), ready[lane])));
        }
        frame.set(bidder.step, lanes(|lane| step[lane] & is_kept[lane]));
    }
    frame.set(slots.winner, winner);
}
