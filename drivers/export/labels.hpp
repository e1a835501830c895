#pragma once

#include <optional>
#include <string>

#include <boost/json/array.hpp>

#include "export/context.hpp"

namespace statewalk::driver {

/// The states of a graph as text for the data formats, with nothing lost. A label has the whole
/// board, unless that is large: then it has a part, and `changes` says how the state differs from
/// the `board`, which is written once, or from its `base`.
class Labels {
 public:
  explicit Labels(const ExportContext& context);

  [[nodiscard]] std::string label(VertexId vertex) const;
  [[nodiscard]] bool has_board() const { return board_.size() != 0; }
  /// Rows of labels.
  [[nodiscard]] boost::json::array board() const;
  /// For a walk, whose visited cells would grow with every step: the vertex one step before.
  [[nodiscard]] std::optional<VertexId> base(VertexId vertex) const;
  /// A row, a column and a label for each cell that differs. They are counted from 1.
  [[nodiscard]] boost::json::array changes(VertexId vertex) const;

 private:
  const ExportContext& context_;
  grid::Grid<std::string> board_;
  bool has_visits_ = false;  // Whether the problem marks visited cells in place of drawing.
};

}  // namespace statewalk::driver
