#include <utility>

#include <statewalk/plugin/detail/registration.hpp>

namespace statewalk::detail {
namespace {

// Written only by static initialisers. Each binary has its own, as the framework is linked in.
constinit const Registration* head = nullptr;

}  // namespace

Registration::Registration(const Puzzle& (*get_puzzle)()) noexcept
    : puzzle(get_puzzle), next(std::exchange(head, this)) {}

Registration::Registration(Generator its_generator) noexcept
    : generator(its_generator), next(std::exchange(head, this)) {}

}  // namespace statewalk::detail

const char* statewalk_version() { return STATEWALK_VERSION; }

const statewalk::detail::Registration* statewalk_registrations() { return statewalk::detail::head; }
