#include "mpi/mpi_network.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <mpi.h>
#include <string>
#include <thread>
#include <vector>

#include "output.hpp"

namespace statewalk::driver {
namespace {

using namespace std::chrono_literals;

/// MPI counts in ints, so a longer message goes in pieces.
constexpr std::size_t largest_piece = std::size_t{1} << 24U;

/// What one rank tells another ahead of its message.
struct Envelope {
  std::uint64_t bytes;
  std::uint64_t is_leaving;
};

std::size_t ask(int (*query)(MPI_Comm, int*), MPI_Comm communicator) {
  int answer = 0;
  query(communicator, &answer);
  return answer;
}

std::size_t count_ranks_on_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const std::size_t count = ask(MPI_Comm_size, machine);
  MPI_Comm_free(&machine);
  return count;
}

/// MPI_Waitall would keep a core busy, which the rank that is waited for may need. This sleeps, for
/// a small part of the time that it has waited so far.
void wait_for(std::vector<MPI_Request>& requests) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point began = Clock::now();
  for (int is_done = 0;;) {
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &is_done, MPI_STATUSES_IGNORE);
    if (is_done != 0) return requests.clear();
    const Clock::duration waited = Clock::now() - began;
    if (waited > 200us) std::this_thread::sleep_for(std::min<Clock::duration>(waited / 16, 2ms));
  }
}

/// Begins to send or receive `message`, by MPI_Isend or MPI_Irecv.
void begin(auto* call, const detail::Message& message, std::size_t peer,
           std::vector<MPI_Request>& requests) {
  for (std::size_t at = 0; at < message.size(); at += largest_piece) {
    const auto bytes = static_cast<int>(std::min(largest_piece, message.size() - at));
    call(message.data() + at, bytes, MPI_BYTE, static_cast<int>(peer), 0, MPI_COMM_WORLD,
         &requests.emplace_back());
  }
}

}  // namespace

// Another thread takes over the cases if the watchdog has given up on the first.
MpiSession::MpiSession(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
}

MpiSession::~MpiSession() { MPI_Finalize(); }

MpiNetwork::MpiNetwork(const MpiSession& /*session*/)
    : Network(ask(MPI_Comm_rank, MPI_COMM_WORLD), ask(MPI_Comm_size, MPI_COMM_WORLD)),
      ranks_on_machine(count_ranks_on_machine()) {}

void MpiNetwork::exchange() {
  if (has_ended_) throw RankLeft("a rank has left");
  const std::size_t leaver = transfer(false);
  if (leaver == ranks) return;
  has_ended_ = true;
  throw RankLeft("rank " + std::to_string(leaver) + ": " +
                 std::string(detail::text_in(inboxes[leaver])));
}

void MpiNetwork::leave(std::string_view reason) {
  if (std::exchange(has_ended_, true)) return;
  for (detail::Message& outbox : outboxes) outbox.clear();
  detail::append_text(reason, outboxes.front());
  transfer(true);
}

std::size_t MpiNetwork::transfer(bool is_leaving) noexcept try {
  std::vector<Envelope> sent;
  sent.reserve(ranks);
  for (const detail::Message& outbox : outboxes) sent.push_back({outbox.size(), is_leaving});
  std::vector<Envelope> received(ranks);
  std::vector<MPI_Request> requests(1);
  MPI_Ialltoall(sent.data(), 2, MPI_UINT64_T, received.data(), 2, MPI_UINT64_T, MPI_COMM_WORLD,
                requests.data());
  wait_for(requests);

  // Each rank begins with the next, so that they do not all turn to the same one at once.
  for (std::size_t step = 1; step != ranks; ++step) {
    const std::size_t from = (rank + ranks - step) % ranks;
    const std::size_t to = (rank + step) % ranks;
    inboxes[from].resize(received[from].bytes);
    begin(MPI_Irecv, inboxes[from], from, requests);
    begin(MPI_Isend, outboxes[to], to, requests);
  }
  wait_for(requests);
  inboxes[rank].swap(outboxes[rank]);
  for (detail::Message& outbox : outboxes) outbox.clear();
  return std::ranges::find(received, 1U, &Envelope::is_leaving) - received.begin();
} catch (const std::bad_alloc&) {
  // The others are in the middle of this exchange, and cannot be told in another.
  write_err("statewalk: out of memory for a message\n");
  MPI_Abort(MPI_COMM_WORLD, 2);
  return rank;
}

}  // namespace statewalk::driver
