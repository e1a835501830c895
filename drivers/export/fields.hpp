#pragma once

// What the data formats say about each node and edge. JSON and GraphML only spell it.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <boost/json/value.hpp>

#include "export/context.hpp"

namespace statewalk::driver {

struct Field {
  enum class Type : std::uint8_t { boolean, whole, real, text, list };

  std::string_view name;
  Type type;
  /// By the place of a node or an edge. Null if it has no value.
  std::function<boost::json::value(std::uint32_t)> read;
  bool is_optional = false;  ///< Whether JSON leaves it out where it is null.
};

/// They refer to their context.
struct Fields {
  std::vector<Field> of_nodes;
  std::vector<Field> of_edges;
  /// Rows of labels, if the board is too large to be in each label. A node's `changes` then say how
  /// its state differs from this, or from its `base`.
  std::optional<boost::json::array> board;
};

Fields fields_of(const ExportContext& context);

}  // namespace statewalk::driver
