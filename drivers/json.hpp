#pragma once

#include <string>
#include <variant>

#include <boost/json/value.hpp>

#include <statewalk/core/detail/cost.hpp>

namespace statewalk::driver {

/// `value` as valid JSON, whatever bytes its strings hold.
std::string json_text(const boost::json::value& value);

inline boost::json::value number_of(const detail::Amount& amount) {
  return std::visit([](auto number) { return boost::json::value(number); }, amount);
}

}  // namespace statewalk::driver
