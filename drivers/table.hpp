#pragma once

#include <cstdint>
#include <string>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/core/limits.hpp>

namespace statewalk::driver {

/// "1,234,567".
std::string grouped(std::uint64_t number);

/// "0.000123".
std::string in_seconds(Seconds time);

/// "12.30", for two `decimals`.
std::string fixed(double number, int decimals);

/// "512M", as --memory-limit takes it.
std::string in_mebibytes(std::size_t bytes);

using detail::table;

}  // namespace statewalk::driver
