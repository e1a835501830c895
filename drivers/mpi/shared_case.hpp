#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <statewalk/search/detail/network_cluster.hpp>
#include <statewalk/space/detail/case.hpp>

namespace statewalk::driver {

/// What rank 0 tells the other ranks to do next.
struct Order {
  enum Kind : std::uint8_t {
    open_file,
    take_input,  ///< The message holds the next piece of the file.
    // Those of a Run.
    begin_file,
    next_case,
    read,
    // Those of the case that was read last.
    solve,
    count_states,
  };

  Kind kind{};
  Question question{};
  bool draws = false;
};

/// One rank's copy of a case. A search must be begun on every rank, and only rank 0 gets its
/// result.
class SharedCase : public detail::Case {
 public:
  /// Each search leaves the load of each rank in `loads`.
  SharedCase(std::unique_ptr<detail::Case> own, detail::Network& network,
             std::vector<detail::RankLoad>& loads)
      : network_(network), own_(std::move(own)), loads_(loads) {}

  [[nodiscard]] detail::Answer solve(const detail::Request& request,
                                     detail::Job& job) const override;
  [[nodiscard]] std::vector<std::string> count_states(const Question& question, detail::Job& job,
                                                      bool draws) const override;

  [[nodiscard]] Question question() const final { return own_->question(); }
  [[nodiscard]] std::vector<detail::PrunerInfo> pruners() const final { return own_->pruners(); }
  [[nodiscard]] std::vector<std::string> moves(const detail::Route& route) const final {
    return own_->moves(route);
  }
  [[nodiscard]] std::unique_ptr<detail::Space> space() const final;

 protected:
  detail::Network& network_;
  std::unique_ptr<detail::Case> own_;

 private:
  template <class Search>
  auto shared(detail::Job job, const Search& search) const;

  std::vector<detail::RankLoad>& loads_;
};

}  // namespace statewalk::driver
