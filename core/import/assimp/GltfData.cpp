#include "core/import/assimp/GltfData.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace garrison {

namespace {

struct ComponentType {
    int code;
    std::size_t size;
    double unit; ///< What stands for 1 in a normalised accessor.
    double (*read)(const char*);
};

template <typename T>
constexpr ComponentType componentType(int code)
{
    return {code, sizeof(T), std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1,
            [](const char* bytes) {
                T value{};
                std::memcpy(&value, bytes, sizeof value);
                return static_cast<double>(value);
            }};
}

const ComponentType* findComponentType(int code)
{
    static constexpr ComponentType kTypes[] = {
        componentType<std::int8_t>(5120),   componentType<std::uint8_t>(5121),  componentType<std::int16_t>(5122),
        componentType<std::uint16_t>(5123), componentType<std::uint32_t>(5125), componentType<float>(GltfData::kFloat)};
    const auto* found = std::ranges::find(kTypes, code, &ComponentType::code);
    return found == std::end(kTypes) ? nullptr : found;
}

std::string base64Decoded(std::string_view text)
{
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    int held = 0;
    for (const char letter : text) {
        const std::size_t digit = kDigits.find(letter);
        if (digit == std::string_view::npos)
            continue;
        bits = bits << 6U | digit;
        held += 6;
        if (held >= 8)
            bytes += static_cast<char>(bits >> (held -= 8));
    }
    return bytes;
}

} // namespace

GltfData::GltfData(const Json& document, std::string_view binary, const MeshFolder& folder)
    : m_document(document)
    , m_binary(binary)
    , m_folder(folder)
{
}

Result<std::string_view> GltfData::buffer(std::size_t index)
{
    const Json& entry = m_document.at("buffers").at(index);
    if (!entry.contains("uri"))
        return index == 0 ? m_binary : std::string_view();
    const std::string_view uri = entry["uri"].get_ref<const std::string&>();
    if (!uri.starts_with("data:"))
        return m_folder.bytesOf(uri).map([](const std::string& bytes) { return std::string_view(bytes); });
    if (!m_decoded.contains(index))
        m_decoded[index] = base64Decoded(uri.substr(uri.find(',') + 1));
    return m_decoded[index];
}

Result<std::vector<double>> GltfData::components(const Json& place, int type, std::size_t count, std::size_t width)
{
    const ComponentType* component = findComponentType(type);
    if (!component)
        return fail("is damaged: {} is no component type", type);
    const Json& view = m_document.at("bufferViews").at(place.at("bufferView").get<std::size_t>());
    const auto whole = buffer(view.at("buffer").get<std::size_t>());
    if (!whole)
        return fail(whole.error());
    const auto from = [](std::string_view bytes, const Json& owner) {
        return bytes.substr(std::min(owner.value("byteOffset", std::size_t(0)), bytes.size()));
    };
    const std::string_view bytes = from(from(*whole, view).substr(0, view.at("byteLength").get<std::size_t>()), place);
    const std::size_t size = width * component->size;
    const std::size_t stride = std::max(view.value("byteStride", size), size);
    if (count > 0 && (bytes.size() < size || (bytes.size() - size) / stride < count - 1))
        return fail("is damaged: an accessor runs past the end of its buffer");
    std::vector<double> values(count * width);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = component->read(&bytes[i / width * stride + i % width * component->size]);
    return values;
}

Result<std::vector<float>> GltfData::read(std::size_t accessor, std::size_t width)
{
    const Json& entry = m_document.at("accessors").at(accessor);
    const int type = entry.at("componentType").get<int>();
    const auto count = entry.at("count").get<std::size_t>();
    const ComponentType* component = findComponentType(type);
    if (!component || entry.at("type") != fmt::format("VEC{}", width))
        return fail("is damaged: accessor {} is of the wrong type", accessor);
    if (count > 3 * std::size_t(kMostTriangles))
        return fail("has more than the limit of {} triangles", kMostTriangles);
    auto values = entry.contains("bufferView") ? components(entry, type, count, width)
                                               : Result<std::vector<double>>(std::vector<double>(count * width));
    if (!values)
        return fail(values.error());

    if (entry.contains("sparse")) {
        const Json& sparse = entry["sparse"];
        const auto changes = sparse.at("count").get<std::size_t>();
        const auto indices = components(sparse.at("indices"), sparse["indices"].at("componentType"), changes, 1);
        const auto changed = components(sparse.at("values"), type, changes, width);
        if (!indices || !changed)
            return fail(indices ? changed.error() : indices.error());
        for (std::size_t i = 0; i < changed->size(); ++i) {
            const double index = (*indices)[i / width];
            if (!(index >= 0 && index < static_cast<double>(count)))
                return fail("is damaged: accessor {} changes an element that it does not have", accessor);
            (*values)[static_cast<std::size_t>(index) * width + i % width] = (*changed)[i];
        }
    }
    const bool isNormalised = entry.value("normalized", false) && type != kFloat;
    std::vector<float> numbers;
    numbers.reserve(values->size());
    for (const double value : *values)
        numbers.push_back(static_cast<float>(isNormalised ? std::max(value / component->unit, -1.0) : value));
    return numbers;
}

} // namespace garrison
