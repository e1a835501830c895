#include "watch/supervisor.hpp"

#include <utility>

#include "exit.hpp"
#include "output.hpp"

namespace statewalk::driver {

Supervisor::Supervisor(const Limits& limits, int patience)
    : limits_(limits),
      patience_(patience),
      watchdog_(limits, [this](const Symptoms& symptoms) { look(symptoms); }) {}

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

void Supervisor::look(const Symptoms& symptoms) {
  const std::lock_guard lock(mutex_);
  const bool is_late = deadline_.count_late_look() > patience_ * looks_of_grace;
  const std::string trouble = symptoms.crash ? symptoms.crash->describe()
                              : symptoms.cancelled_looks > patience_ * looks_of_grace
                                  ? "was interrupted"
                              : symptoms.over_memory_looks > 1 ? "met the memory limit"
                              : is_late                        ? "met the time limit"
                                                               : "";
  if (trouble.empty()) return;
  conclude_now([&] {
    const std::string place = step_.place.empty() ? "" : step_.place + ": ";
    write_err("statewalk: " + place + trouble +
              (step_.activity.empty() ? "" : " while " + step_.activity) + '\n');
    const Exit exit = symptoms.crash ? Exit::error : Exit::unknown;
    return step_.on_trouble ? step_.on_trouble(exit, trouble) : exit;
  });
}

}  // namespace statewalk::driver
