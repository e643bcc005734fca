// Graphest's maps of the reference relations with parameters and special functions.
#include <gtest/gtest.h>
#include <zlib.h>

#include <fstream>
#include <sstream>

#include "maps.hpp"
#include "support/places.hpp"

namespace certiplot::verify {
namespace {

/// The verdicts are the last bytes of the file.
VerdictMap read_map(const std::filesystem::path& path, Size size) {
  const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
  std::vector<Verdict> bytes(count + 64);
  gzFile file = gzopen(path.c_str(), "rb");
  const int length = gzread(file, bytes.data(), bytes.size());
  gzclose(file);
  bytes.resize(std::max(length, 0));
  EXPECT_GE(bytes.size(), count) << path;
  bytes.erase(bytes.begin(), bytes.end() - static_cast<long>(std::min(count, bytes.size())));
  return {size, bytes};
}

TEST(ReferenceMaps, AreConfirmedInSamples) {
  const auto cases = testing::cases_dir();
  if (!cases) GTEST_SKIP() << "there is no folder of reference cases";
  std::ifstream table(*cases / "graphs.tsv");
  Options options;
  options.sample = 40;
  options.seed = testing::seed();
  Counts total;
  for (std::string row; std::getline(table, row);) {
    std::istringstream stream(row);
    std::string id, group, window, size_text, limit, formula;
    for (std::string* field : {&id, &group, &window, &size_text, &limit, &formula})
      std::getline(stream, *field, '\t');
    if (group != "parameters" && group != "special") continue;
    const Size size{std::stoi(size_text), std::stoi(size_text.substr(size_text.find('x') + 1))};
    const MapReport report =
        check(formula, window, read_map(*cases / "graphs" / (id + ".pgm.gz"), size), options);
    EXPECT_EQ(report.counts.contradicted, 0U) << formula;
    total += report.counts;
  }
  EXPECT_GT(total.confirmed, 50 * total.unconfirmed);
}

}  // namespace
}  // namespace certiplot::verify
