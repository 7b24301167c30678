#include "core/geometry/RayWalk.h"
#include "tests/support/BlockLevel.h"
#include "tests/support/Suite.h"

namespace garrison::test {

/// Holds the processor's vectors to the plain arithmetic that other compilers get, bit for bit.
class VectorPathTest : public QObject {
    Q_OBJECT

    using Limits = std::numeric_limits<float>;

    /// IEEE 754 leaves open which bits stand for what is not a number.
    static std::uint32_t bitsOf(float value) { return std::isnan(value) ? ~0U : std::bit_cast<std::uint32_t>(value); }

    template <typename Four>
    static std::vector<std::uint32_t> resultsOf(const FourFloats& first, float second)
    {
        const Four a = Four::load(first);
        const Four b = Four::all(second);
        std::vector<std::uint32_t> bits{atMost(a, b), atMost(b, a)};
        for (const Four result : {a + b, a - b, a * b, a / b, min(a, b), max(a, b)})
            std::ranges::transform(result.values(), std::back_inserter(bits), bitsOf);
        return bits;
    }

    /// In the order in which the walk meets them.
    template <typename Four>
    static std::vector<std::pair<int, std::uint32_t>> hitsOf(const RayTree& tree, const Ray& ray, bool isNearing)
    {
        std::vector<std::pair<int, std::uint32_t>> hits;
        RayWalk<Four>::run(tree, ray, [&](RayHit hit) {
            hits.emplace_back(hit.triangle, bitsOf(hit.fraction));
            return isNearing ? hit.fraction : 1;
        });
        return hits;
    }

    static Vec3 spotInTheAir(Random& random)
    {
        const float height = random.between(-1, 5);
        return raised(randomSpot(random, 40), height);
    }

    static Ray awkwardRay(Random& random, const Mesh& mesh)
    {
        const int triangle = random.below(mesh.triangles.count());
        const int first = random.below(3);
        const Vec3 corner = mesh.corner(triangle, first);
        const Vec3 edge = mesh.corner(triangle, (first + 1) % 3) - corner;
        const Vec3 eye = spotInTheAir(random);
        Vec3 axis(0);
        axis[random.below(3)] = random.between(-30, 30);
        const std::array<Ray, 7> rays{{
            {eye, spotInTheAir(random)},
            {eye, eye + axis},
            {eye, corner},
            {corner - axis, corner + axis},
            {corner - edge, corner + 2.0f * edge},
            {eye, eye + 2.0f * (corner + edge * random.between(0, 1) - eye)},
            {corner, corner + axis * 1e-7f},
        }};
        return rays[static_cast<std::size_t>(random.below(rays.size()))];
    }

private slots:
    void everyOperationGivesTheSameBits()
    {
        const std::array<FourFloats, 3> numbers{{{0.0f, -0.0f, Limits::denorm_min(), Limits::min()},
                                                 {kInfinity, -kInfinity, Limits::quiet_NaN(), Limits::max()},
                                                 {1, -3, 0.1f, 1e-18f}}};
        for (const FourFloats& first : numbers) {
            for (const FourFloats& seconds : numbers) {
                for (const float second : seconds)
                    QCOMPARE(resultsOf<Float4>(first, second), resultsOf<PlainFloat4>(first, second));
            }
        }
    }

    void soDoesEveryRayEvenAlongAnAxisOrAnEdge()
    {
        Random random(4);
        auto boxes = randomYard(random, 80, 100);
        for (int i = 0; i < 100; ++i)
            boxes.push_back({glm::round(randomSpot(random, 40)), {2, 3, 4}});
        const auto level = levelOf(boxes);
        int blocked = 0;
        for (int i = 0; i < 7000; ++i) {
            const Ray ray = awkwardRay(random, level->mesh);
            const auto hits = hitsOf<PlainFloat4>(level->rays, ray, i % 2 == 0);
            QCOMPARE(hitsOf<Float4>(level->rays, ray, i % 2 == 0), hits);
            QCOMPARE(level->rays.isBlocked(ray), !hits.empty());
            blocked += hits.empty() ? 0 : 1;
        }
        VERIFY_BETWEEN(blocked, 2000, 6500);
    }
};

GARRISON_SUITE(VectorPathTest);

} // namespace garrison::test

#include "VectorPathTest.moc"
