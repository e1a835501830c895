#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <statewalk/graph/detail/diagram.hpp>

#include "input.hpp"
#include "output.hpp"
#include "search_flags.hpp"

namespace statewalk::driver {

/// The one case that `export` or `analyze` works on, and what the flags ask about it.
struct Subject {
  Subject(const Invocation& invocation, Options flags, Supervisor& supervisor)
      : asked(asked_question(invocation.arguments)),
        options(std::move(flags)),
        selected(select_case(invocation, supervisor)),
        space(selected.value->space()) {
    if (!asked) asked = implied_question(options, invocation, *selected.value);
    question = asked.value_or(selected.value->question());
    options.limits.on_progress = [this](const Progress& now) {
      progress.update(selected.number, now);
    };
  }

  std::optional<Question> asked;
  Options options;
  SelectedCase selected;
  Question question;
  std::unique_ptr<detail::Space> space;
  ProgressLine progress;
};

}  // namespace statewalk::driver
