#include "search/cluster/shared_sweep.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <utility>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/core/usage_error.hpp>

namespace statewalk::detail {
namespace {

constexpr std::size_t states_a_batch = 1024;

/// What a rank aims to send in a round: enough that each message repays its latency.
std::size_t bytes_a_round(std::size_t ranks) {
  return std::max<std::size_t>(ranks, 32) * (std::size_t{32} << 10U);
}

/// The finaliser of SplitMix64. A rank's table hashes the same values in another way, so the states
/// that it owns do not crowd into a part of its slots.
std::size_t owner_of(std::uint64_t hash, std::size_t ranks) {
  hash = (hash ^ hash >> 30U) * 0xBF58476D1CE4E5B9U;
  hash = (hash ^ hash >> 27U) * 0x94D049BB133111EBU;
  return (hash >> 32U) * ranks >> 32U;
}

// Most states take a word or two, for which a call of std::hash or memcpy would cost a fifth of the
// whole search. So these two go a word at a time, and the last word overlaps the one before it.

constexpr std::size_t word_bytes = sizeof(std::uint64_t);

std::uint64_t word_at(std::span<const Byte> bytes, std::size_t at) {
  std::uint64_t word = 0;
  std::memcpy(&word, &bytes[at], word_bytes);
  return word;
}

std::uint64_t hash_by_words(std::span<const Byte> bytes) {
  std::uint64_t hash = bytes.size();
  if (bytes.size() < word_bytes) {
    for (const Byte byte : bytes) hash = hash << 8U | static_cast<std::uint64_t>(byte);
    return hash;
  }
  const std::size_t last = bytes.size() - word_bytes;
  for (std::size_t at = 0; at < last; at += word_bytes) hash = combine(hash, word_at(bytes, at));
  return combine(hash, word_at(bytes, last));
}

/// Returns the end of the copy.
Byte* copy_by_words(std::span<const Byte> bytes, Byte* out) {
  if (bytes.size() < word_bytes || bytes.size() > 2 * word_bytes)
    return std::copy_n(bytes.data(), bytes.size(), out);
  const std::size_t last = bytes.size() - word_bytes;
  std::memcpy(out, bytes.data(), word_bytes);
  std::memcpy(out + last, &bytes[last], word_bytes);
  return out + bytes.size();
}

[[gnu::always_inline]] inline void append_with_size(std::span<const Byte> bytes, Message& message) {
  Byte* const out = write_number(bytes.size(), message.room_for(longest_number + bytes.size()));
  message.end_at(copy_by_words(bytes, out));
}

std::span<const Byte> read_with_size(const Byte*& in) {
  const std::size_t size = read_number(in);
  return {std::exchange(in, in + size), size};
}

}  // namespace

SharedSweep::SharedSweep(Network& network, Expander& expander, KeyPayload payload, Job& job,
                         Tags tags)
    : network_(network),
      expander_(expander),
      format_(expander.format()),
      payload_(payload),
      job_(job),
      tags_(std::move(tags)) {}

SharedSweep::Layer SharedSweep::start() {
  return fill_layer([&] {
    if (!expansion_) send_starts();
  });
}

SharedSweep::Layer SharedSweep::advance(const Parents& parents) {
  // This has what is finished written, before a rank can die in the work that follows.
  if (const auto& on_progress = job_.budget.limits().on_progress)
    on_progress({job_.budget.nodes(), job_.budget.elapsed()});
  first_ = store().size();
  std::size_t at = 0;
  return fill_layer([&] {
    if (at != parents.count) send_successors(parents, at);
  });
}

SharedSweep::Layer SharedSweep::fill_layer(const std::function<void()>& send) {
  Budget& budget = job_.budget;
  while (true) {
    if (!budget.stopped() && !status_.is_answered) budget.completes(send);
    const Status all = exchange();
    if (all.stop) budget.stop(*all.stop);
    if (all.stop || all.is_answered || !all.has_sent)
      return {all.share, all.is_answered, all.stop.has_value()};
    budget.completes([&] {
      for (std::size_t sender = 0; sender != network_.ranks; ++sender) receive(sender);
    });
  }
}

/// Returns the sum of all the ranks' statuses. Each budget spends the nodes of all, so a limit on
/// nodes means what it does in one process.
SharedSweep::Status SharedSweep::exchange() {
  status_.share = share().count;
  status_.stored = store().size();
  status_.stop = job_.budget.stopped();
  load_.bytes_sent += bytes_posted() - network_.outboxes[network_.rank].size();
  const auto began = std::chrono::steady_clock::now();
  const std::vector<Status> statuses = network_.gather(status_);
  load_.exchanging += std::chrono::steady_clock::now() - began;

  Status all;
  for (const Status& each : statuses) {
    all.nodes += each.nodes;
    all.expanded += each.expanded;
    all.share += each.share;
    all.stored += each.stored;
    all.has_sent |= each.has_sent;
    all.is_answered |= each.is_answered;
    if (!all.stop) all.stop = each.stop;
  }
  job_.budget.note_states(all.stored);
  static_cast<void>(job_.budget.spend(all.nodes - status_.nodes));
  job_.budget.count_expanded(all.expanded);
  status_ = {};
  return all;
}

std::vector<RankLoad> SharedSweep::finish() {
  load_.states = use_.states;
  load_.store_bytes = use_.bytes;
  load_.peak_bytes = peak_resident_bytes();
  std::vector<RankLoad> loads = network_.gather(load_);
  if (StoreUse* const total = job_.budget.store_use()) {
    *total = {.form = use_.form, .key_bits = use_.key_bits};
    for (const RankLoad& each : loads) {
      total->states += each.states;
      total->bytes += each.store_bytes;
    }
  }
  return loads;
}

// Sending.

/// Puts a state of the batch in its owner's outbox, and returns that.
[[gnu::always_inline]] inline Message& SharedSweep::post(std::size_t place) {
  const std::span<const Byte> state = bytes_at(batch_, place);
  // Equal objects may differ in their bytes, but not in their rank or hash.
  const bool is_object = format_.kind > StateFormat::bytes;
  const std::uint64_t hash = is_object ? batch_.keys[place] : hash_by_words(state);
  Message& outbox = network_.outboxes[owner_of(hash, network_.ranks)];
  append_with_size(state, outbox);
  return outbox;
}

/// Every rank makes all the starts, and sends its part of them.
void SharedSweep::send_starts() {
  expansion_.emplace(expander_, scratch_, payload_, job_);
  store().measure(use_);
  reset_batch(batch_, format_);
  expander_.put_starts();
  write_states();
  for (std::size_t place = network_.rank; place < batch_.size; place += network_.ranks) {
    Message& outbox = post(place);
    if (tags_.write) post_tag(0, static_cast<Choice>(place), outbox);
    ++status_.nodes;
  }
  status_.has_sent = true;
  static_cast<void>(job_.budget.spend(status_.nodes));
}

/// A round takes a set number of parents, so that the order of the states, and with it the path,
/// does not depend on the clock. It ends sooner only if their successors take far more room than
/// those of the last round.
void SharedSweep::send_successors(const Parents& parents, std::size_t& at) {
  const std::size_t wanted = bytes_a_round(network_.ranks);
  const std::size_t first = at;
  const Parents some{parents.first, std::min(parents.count, at + parents_a_round_), parents.listed};
  status_.has_sent = true;
  for (bool is_alive = true; is_alive && at != some.count && bytes_posted() < 8 * wanted;) {
    const Successors successors = expansion_->generate(some, at);
    write_states();
    for (std::size_t place = 0; place != batch_.size; ++place) {
      Message& outbox = post(place);
      if (tags_.write)
        post_tag(some.number(successors.parent_of(place)), successors.choice_of(place), outbox);
    }
    if (payload_ == KeyPayload::none) scratch_.store.drop_before(some.number(at));
    at = successors.end_parent();
    status_.nodes += batch_.size;
    status_.expanded = at - first;
    is_alive = job_.budget.spend(batch_.size);
  }
  const std::size_t fitting = 1 + (at - first) * wanted / (bytes_posted() + 1);
  parents_a_round_ = std::min(fitting, std::max(parents_a_round_, 4 * (at - first)));
}

/// Gives each state of the batch bytes that mean the same on every rank.
void SharedSweep::write_states() {
  if (format_.kind == StateFormat::fields) {
    for (std::size_t place = 0; place != batch_.size; ++place) {
      if (batch_.has_keys) {
        const FieldList fields = fields_in(*batch_.layout, format_, batch_.keys[place]);
        append_bytes(fields.span(), format_, batch_.bytes);
      } else {
        append_bytes({&batch_.fields[place * format_.count], format_.count}, format_, batch_.bytes);
      }
      batch_.ends[place] = batch_.bytes.size();
    }
  } else if (format_.kind != StateFormat::bytes && !expander_.write_objects()) {
    throw UsageError(
        "its states cannot be sent to another process. A State must either be made of whole "
        "numbers and standard containers, with no hash of its own, or be trivially copyable, with "
        "no pointer");
  }
}

void SharedSweep::post_tag(std::uint64_t parent, Choice choice, Message& outbox) {
  tag_.clear();
  tags_.write(parent, choice, tag_);
  append_with_size(tag_, outbox);
}

std::size_t SharedSweep::bytes_posted() const {
  std::size_t bytes = 0;
  for (const Message& outbox : network_.outboxes) bytes += outbox.size();
  return bytes;
}

// Receiving.

void SharedSweep::receive(std::size_t sender) {
  const Message& inbox = network_.inboxes[sender];
  for (const Byte* in = inbox.begin(); in != inbox.end() && !status_.is_answered;) {
    fill_batch(expander_, format_, [&] { in = read_states(in, inbox.end()); });
    scratch_.store.insert(expander_);
    store().measure(use_);
    if (tags_.read) status_.is_answered = tags_.read({batch_, sender, tags_read_});
    require_alive(job_.budget);
  }
}

/// Fills the batch as a Packer would, and returns where the next state begins.
const Byte* SharedSweep::read_states(const Byte* in, const Byte* end) {
  if (batch_.keys.size() < states_a_batch) batch_.grow(states_a_batch);
  tags_read_.clear();
  for (batch_.size = 0; in != end && batch_.size != states_a_batch; ++batch_.size) {
    const std::span<const Byte> state = read_with_size(in);
    if (format_.kind == StateFormat::fields) {
      const Byte* number = state.data();
      for (std::uint64_t& field : std::span(batch_.fields.append(format_.count), format_.count))
        field = read_number(number);
    } else {
      copy_by_words(state, batch_.bytes.append(state.size()));
      batch_.ends[batch_.size] = batch_.bytes.size();
    }
    if (tags_.write) tags_read_.push_back(read_with_size(in).data());
  }
  if (format_.kind > StateFormat::bytes) expander_.read_objects();
  return in;
}

}  // namespace statewalk::detail
