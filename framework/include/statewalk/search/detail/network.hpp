#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <statewalk/core/detail/packing.hpp>

namespace statewalk::detail {

using Message = Buffer<Byte>;

inline void append_text(std::string_view text, Message& message) {
  std::ranges::copy(text, reinterpret_cast<char*>(message.append(text.size())));
}

inline std::string_view text_in(std::span<const Byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The processes that share a search, as one of them sees them. They are numbered by rank, from 0.
///
/// They talk only through `exchange`, which all must call equally often. Since there is no other
/// kind of call, a rank that has failed can always tell the others, wherever they are.
class Network {
 public:
  Network(std::size_t own_rank, std::size_t rank_count)
      : rank(own_rank), ranks(rank_count), outboxes(ranks), inboxes(ranks) {}
  virtual ~Network() = default;

  /// Sends each outbox to its rank and empties it, and fills each inbox with what that rank has
  /// sent. Throws if a rank has left.
  virtual void exchange() = 0;

  /// An exchange that also returns the `value` of each rank.
  template <class T>
  std::vector<T> gather(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    for (Message& outbox : outboxes) std::memcpy(outbox.append(sizeof(T)), &value, sizeof(T));
    exchange();
    std::vector<T> values(ranks);
    for (std::size_t from = 0; from != ranks; ++from) {
      Message& inbox = inboxes[from];
      inbox.end_at(inbox.end() - sizeof(T));
      std::memcpy(static_cast<void*>(&values[from]), inbox.end(), sizeof(T));
    }
    return values;
  }

  /// An exchange that gives rank 0 each `text` that is not empty, and the other ranks none.
  std::vector<std::string> collect(std::string_view text) {
    append_text(text, outboxes.front());
    exchange();
    std::vector<std::string> texts;
    for (const Message& inbox : inboxes) {
      if (!inbox.empty()) texts.emplace_back(text_in(inbox));
    }
    return texts;
  }

  const std::size_t rank;
  const std::size_t ranks;
  std::vector<Message> outboxes;
  std::vector<Message> inboxes;
};

}  // namespace statewalk::detail
