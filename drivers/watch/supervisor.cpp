#include "watch/supervisor.hpp"

#include <utility>

#include <statewalk/core/detail/names.hpp>

#include "exit.hpp"
#include "output.hpp"

namespace statewalk::driver {

Supervisor::Supervisor(const Limits& limits, int patience)
    : limits_(limits),
      patience_(patience),
      watchdog_(limits, [this](Symptoms& symptoms) { look(symptoms); }) {}

void Supervisor::begin(Step step, Seconds used) {
  const std::lock_guard lock(mutex_);
  deadline_.start(step.is_timed ? limits_.time : std::nullopt, used);
  step_ = std::move(step);
}

Exit Supervisor::run(const std::function<Exit()>& work) {
  try {
    return work();
  } catch (...) {
    if (step_.place.empty()) throw;
    std::rethrow_exception(current_exception_at(step_.place));
  }
}

void Supervisor::look(Symptoms& symptoms) {
  const std::lock_guard lock(mutex_);
  const std::optional<Stop> ignored =
      detector_.look(symptoms, {.deadline = deadline_, .patience = patience_});
  if (!symptoms.crash && !ignored) return;
  const std::string trouble = symptoms.crash ? symptoms.crash->describe()
                              : ignored == Stop::cancelled
                                  ? "was interrupted"
                                  : "met the " + std::string(detail::name_of(*ignored));
  conclude_now([&] {
    const std::string place = step_.place.empty() ? "" : step_.place + ": ";
    write_err("statewalk: " + place + trouble +
              (step_.activity.empty() ? "" : " while " + step_.activity) + '\n');
    const Exit exit = symptoms.crash ? Exit::error : Exit::unknown;
    return step_.on_trouble ? step_.on_trouble(exit, trouble) : exit;
  });
}

}  // namespace statewalk::driver
