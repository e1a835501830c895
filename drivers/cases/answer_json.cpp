#include "cases/answer_json.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include <statewalk/core/detail/names.hpp>

namespace statewalk::driver {
namespace {

namespace json = boost::json;

json::value number_of(const detail::Amount& amount) {
  return std::visit([](auto number) { return json::value(number); }, amount);
}

json::object object_of(const Statistics& statistics) {
  json::object cuts;
  for (const Cuts& row : statistics.cuts) cuts[row.pruner] = row.nodes;
  json::object object;
  object["nodes"] = statistics.nodes;
  object["seconds"] = statistics.time.count();
  object["cuts"] = std::move(cuts);
  object["engine"] = statistics.engine;
  return object;
}

}  // namespace

json::array moves_json(const detail::Case& value, const detail::Route& route) {
  json::array moves;
  for (const std::string& name : value.moves(route)) moves.emplace_back(name);
  return moves;
}

json::object to_json(const CaseTask& task, const Question& question, const detail::Answer& answer) {
  json::object object;
  object["case"] = task.number;
  object["status"] = detail::name_of(answer.status);
  object["answer"] =
      std::string_view(answer.text).substr(0, answer.text.find_last_not_of('\n') + 1);
  if (answer.solved() && answer.route) {
    object["length"] = answer.length;
    object["cost"] = number_of(answer.cost);
    object["start"] = answer.route->start;
    object["moves"] = moves_json(task.value, *answer.route);
  }
  // As text, since most readers of JSON round numbers above 2^53.
  if (question.counts && answer.status != Status::unknown)
    object["count"] = answer.count.to_string();
  if (answer.loop) {
    object["prefix"] = answer.loop->prefix;
    object["cycle"] = answer.loop->cycle;
  }
  if (!answer.proof.empty()) object["proof"] = answer.proof;
  if (answer.stopped_by) object["stopped_by"] = detail::name_of(*answer.stopped_by);
  if (answer.bound) object["bound"] = number_of(*answer.bound);
  object["file"] = task.file;
  object["stats"] = object_of(answer.statistics);
  return object;
}

void write_json(const CaseTask& task, const json::object& object) {
  task.report.out += json::serialize(object) + '\n';
}

}  // namespace statewalk::driver
