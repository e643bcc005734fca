#include "tape/compile.hpp"

#include "tape/emit.hpp"
#include "tape/lower.hpp"

namespace certiplot {

Result<std::shared_ptr<const Program>> compile_relation(const formula::Expression& relation,
                                                        const CompileOptions& options) {
  Graph graph;
  return lower(relation, {&relation.root, 1}, options, graph)
      .and_then([&graph](const std::vector<Guarded>& roots) { return emit(graph, roots[0].term); })
      .map([](Program program) { return std::make_shared<const Program>(std::move(program)); });
}

Result<std::shared_ptr<const Program>> compile_value(const formula::Expression& value,
                                                     const CompileOptions& options) {
  CompileOptions as_written = options;
  as_written.rewrite = false;
  return compile_relation(value, as_written);
}

}  // namespace certiplot
