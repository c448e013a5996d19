//! Who wins a channel. Like the bytecode, it runs on any number of lanes.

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
#[inline(always)]
pub(super) fn decide<const L: usize>(
    code: &ChannelCode,
    slots: &ChannelSlots,
    frame: &mut (impl Registers<L> + ?Sized),
) {
    let number = f32::from_bits;
    let (now, running, held_since) = (frame.get(NOW), frame.get(slots.running), frame.get(slots.held_since));
    let (mut winner, mut best_priority, mut best_score) = ([NONE; L], [f32::NEG_INFINITY; L], [0.0; L]);
    for (position, bidder) in code.bidders.iter().enumerate() {
        let position = position as i32 as f32;
        let (bid, inertia, commit) = (frame.get(bidder.bid), frame.get(bidder.inertia), frame.get(bidder.commit));
        let (mut step, mut ready, cooldown) =
            (frame.get(bidder.step), frame.get(bidder.ready), frame.get(bidder.cooldown));
        for lane in 0..L {
            // `&` and `|`, not `&&` and `||`: there must be no branch.
            let (is_running, is_candidate) =
                (number(running[lane]) == position, is_candidate(bid[lane], ready[lane], now[lane]));
            let is_committed = is_running & (math::elapsed(now[lane], held_since[lane]) < number(commit[lane]));
            let desire = number(bid[lane]) + if is_running { number(inertia[lane]) } else { 0.0 };
            let score = if is_committed { f32::INFINITY } else { desire };
            let outbids = (score > best_score[lane]) | ((score == best_score[lane]) & is_running);
            let outranks =
                (bidder.priority > best_priority[lane]) | ((bidder.priority == best_priority[lane]) & outbids);
            let wins = (is_candidate | is_committed) & outranks;
            winner[lane] = if wins { position } else { winner[lane] };
            best_priority[lane] = if wins { bidder.priority } else { best_priority[lane] };
            best_score[lane] = if wins { score } else { best_score[lane] };
            let is_dropped = (step[lane] != 0) & !is_candidate & !is_running;
            ready[lane] = if is_dropped {
                math::later(now[lane], math::whole_ticks(number(cooldown[lane])))
            } else {
                ready[lane]
            };
            step[lane] = if is_dropped { 0 } else { step[lane] };
        }
        frame.set(bidder.step, step);
        frame.set(bidder.ready, ready);
    }
    frame.set(slots.winner, lanes(|lane| winner[lane].to_bits()));
}
