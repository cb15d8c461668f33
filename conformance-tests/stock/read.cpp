// Lists the people of a town, with nothing but the code that flatc generates: read FILE.sav
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include "Town_generated.h"

// The verifier checks offsets. It knows nothing of absent columns or of the range of an ID.
template <typename T>
const T& Need(const T* part) {
  if (!part) throw std::runtime_error("a table or column is absent");
  return *part;
}

template <typename T>
auto At(const flatbuffers::Vector<T>* column, uint32_t row) {
  if (row >= Need(column).size()) throw std::runtime_error("a row is outside its column");
  return column->Get(row);
}

// Another branch of the schema may have given the same number to something else.
void Expect(const town_fbs::Save& save, const std::string& line) {
  std::string lines = "\n" + Need(save.descriptors()).str();
  if (lines.find("\n" + line + "\n") == lines.npos && lines.find("\n" + line + " ") == lines.npos)
    throw std::runtime_error("does not have " + line);
}

void List(const std::vector<uint8_t>& bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  if (!town_fbs::VerifySaveBuffer(verifier)) throw std::runtime_error("not a whole save");
  const auto& save = *town_fbs::GetSave(bytes.data());
  for (auto line : {"class Agent 67", "field Agent.name 2 string", "class Person 68",
                    "field Person.partner 3 Person?"})
    Expect(save, line);
  const auto& graph = Need(save.graph());
  const auto& agent = Need(Need(graph.types1()).agent());
  const auto& person = Need(graph.types1()->person());
  auto name = [&](uint32_t id) {
    return At(graph.strings(), At(agent.name(), id - agent.first_id()))->str();
  };
  for (uint32_t row = 0; row < person.count(); row++) {
    uint32_t partner = At(person.partner(), row);
    std::cout << name(person.first_id() + row) << " lives "
              << (partner ? "with " + name(partner) : "alone") << "\n";
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: read FILE.sav\n";
    return 2;
  }
  try {
    std::ifstream file(argv[1], std::ios::binary);
    if (!file) throw std::runtime_error("cannot be opened");
    List({std::istreambuf_iterator<char>(file), {}});
  } catch (const std::runtime_error& error) {
    std::cerr << argv[1] << ": " << error.what() << "\n";
    return 1;
  }
}
