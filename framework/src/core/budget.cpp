#include <algorithm>
#include <cassert>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/system.hpp>

namespace statewalk::detail {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t largest_ration = 1 << 14;
constexpr auto ration_time = 200us;
constexpr auto measuring_interval = 2ms;
/// Measuring memory takes microseconds, so smaller tables are left to the next regular measurement.
constexpr std::size_t smallest_measured = std::size_t{256} << 10U;

}  // namespace

std::optional<Amount> SharedAmount::get() const {
  if (const std::int64_t whole = whole_; whole != none<std::int64_t>) return whole;
  if (const double real = real_; real != none<double>) return real;
  return std::nullopt;
}

Budget::Budget(const Limits& limits, bool timed, Seconds used)
    : limits_(&limits),
      used_(used),
      began_(timed || limits.time ? Clock::now() : Clock::time_point{}),
      renewed_(began_),
      measured_(began_),
      max_nodes_(limits.nodes),
      granted_(std::min<std::uint64_t>(first_ration, max_nodes_)),
      ration_(static_cast<std::int64_t>(granted_)),
      ration_size_(first_ration) {
  if (limits.cancel != nullptr && limits.cancel->load(std::memory_order_relaxed)) {
    stop(Stop::cancelled);
  }
}

bool Budget::affords(std::size_t bytes) const {
  return bytes < smallest_measured || fits_in_memory(bytes, memory_limit(*limits_));
}

bool Budget::require(std::size_t bytes) {
  if (!affords(bytes)) stop(Stop::memory);
  return !stopped_;
}

void Budget::stop(Stop reason) {
  if (!stopped_) stopped_ = reason;
  if (partial_ != nullptr && reason != Stop::nodes) partial_->has_stopped = true;
  granted_ = nodes() - 1;  // With a ration of -1, every later `spend` asks `renew`.
  ration_ = -1;
}

/// What is too slow to do for every ration.
void Budget::look_around(Seconds elapsed) {
  const std::size_t resident = resident_bytes();
  const std::size_t limit = memory_limit(*limits_);
  if (resident > limit && !fits_in_memory(0, limit)) stop(Stop::memory);
  if (!reports_) return;
  if (partial_ != nullptr) {
    partial_->states = std::max(partial_->states.load(), states_);
    partial_->resident_bytes = std::max(partial_->resident_bytes.load(), resident);
  }
  if (limits_->on_progress) limits_->on_progress({nodes_before_ + nodes(), elapsed, activity_});
  if (other_work_ != nullptr && !stopped_ && !(*other_work_)()) stop(Stop::cancelled);
}

bool Budget::renew() {
  assert(!stopped_ || ration_ < 0);  // Or `spend` would let a stopped search go on.
  if (stopped_) return false;
  const Clock::time_point now = Clock::now();
  if (began_ == Clock::time_point{}) began_ = renewed_ = measured_ = now;
  const std::uint64_t spent = nodes();
  if (spent > max_nodes_) stop(Stop::nodes);
  if (limits_->cancel != nullptr && limits_->cancel->load(std::memory_order_relaxed)) {
    stop(Stop::cancelled);
  }
  if (limits_->time && used_ + (now - began_) >= *limits_->time) stop(Stop::time);
  if (now - measured_ >= measuring_interval) {
    measured_ = now;
    look_around(now - began_);
  }
  if (stopped_) return false;

  if (now - renewed_ >= ration_time) {
    ration_size_ =
        std::max<std::int64_t>(ration_size_ / (now - renewed_ > 4 * ration_time ? 8 : 2), 1);
  } else if (ration_ < 0) {
    ration_size_ = std::min(ration_size_ * 2, largest_ration);
  }
  renewed_ = now;
  ration_ = static_cast<std::int64_t>(std::min<std::uint64_t>(ration_size_, max_nodes_ - spent));
  granted_ = spent + ration_;
  assert(ration_ >= 0 && nodes() == spent && granted_ <= max_nodes_);
  return true;
}

Budget Budget::slice(std::uint64_t nodes) const {
  Budget part = *this;
  part.is_part_ = true;
  part.expanded_ = 0;
  part.nodes_before_ += this->nodes();
  const std::uint64_t left = max_nodes_ - std::min(max_nodes_, this->nodes());
  part.max_nodes_ = has_node_limit() ? std::min(nodes, left) : nodes;
  part.granted_ = std::min<std::uint64_t>(first_ration, part.max_nodes_);
  part.ration_ = static_cast<std::int64_t>(part.granted_);
  part.ration_size_ = first_ration;
  if (stopped_) part.stop(*stopped_);
  return part;
}

Budget Budget::stand_in(std::uint64_t nodes) const {
  Budget part = slice(nodes);
  part.is_part_ = is_part_;
  return part;
}

Budget Budget::fork() const {
  Budget part = slice(unlimited);
  part.reports_ = false;
  part.store_use_ = nullptr;
  return part;
}

void Budget::absorb(const Budget& part) {
  if (part.stopped_ && part.stopped_ != Stop::nodes) stop(*part.stopped_);
  absorb_nodes(part);
}

void Budget::absorb_nodes(const Budget& part) {
  assert(part.limits_ == limits_ && &part != this);
  granted_ += part.nodes();
  expanded_ += part.expanded_;
  if (began_ == Clock::time_point{}) began_ = renewed_ = part.began_;
  measured_ = std::max(measured_, part.measured_);
  if (nodes() > max_nodes_) stop(Stop::nodes);
  if (!stopped_ && granted_ > max_nodes_) {
    ration_ -= static_cast<std::int64_t>(granted_ - max_nodes_);
    granted_ = max_nodes_;
  }
  assert(stopped_ ? ration_ < 0 : granted_ <= max_nodes_);
}

void require_memory(Budget& budget, std::size_t bytes) {
  if (budget.affords(bytes)) return;
  budget.stop(Stop::memory);
  throw LimitReached(Stop::memory);
}

void require_alive(Budget& budget) {
  // A node limit ends the search after this batch, which may yet hold the answer.
  if (!budget.alive() && budget.stopped() != Stop::nodes) throw LimitReached(*budget.stopped());
}

std::size_t default_memory_limit() {
  static const std::size_t limit = usable_bytes() / 2;
  return limit;
}

bool fits_in_memory(std::size_t more, std::size_t limit) {
  if (more > limit) return false;
  if (resident_bytes() <= limit - more) return true;
  trim_memory();  // What an earlier search has freed must not count against this one.
  return resident_bytes() <= limit - more;
}

}  // namespace statewalk::detail
