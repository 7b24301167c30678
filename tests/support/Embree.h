#pragma once

#include "core/geometry/RayTree.h"

#include <embree3/rtcore.h>

namespace garrison::test {

/// Embree over a mesh: the ray tree's oracle and its peer for speed.
class Embree {
public:
    explicit Embree(const Mesh& mesh)
        : m_device(rtcNewDevice("threads=1"))
        , m_scene(rtcNewScene(m_device))
    {
        RTCGeometry geometry = rtcNewGeometry(m_device, RTC_GEOMETRY_TYPE_TRIANGLE);
        const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& values) {
            using Value = std::remove_cvref_t<decltype(values[0])>;
            void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Value), values.size());
            std::copy(values.begin(), values.end(), static_cast<Value*>(buffer));
        };
        fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
        fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(m_scene, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(m_scene);
    }
    Embree(const Embree&) = delete;
    Embree& operator=(const Embree&) = delete;
    ~Embree()
    {
        rtcReleaseScene(m_scene);
        rtcReleaseDevice(m_device);
    }

    bool isBlocked(const Ray& ray) const
    {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        RTCRay cast = converted(ray);
        rtcOccluded1(m_scene, &context, &cast);
        return cast.tfar < 0;
    }

    /// 1 if nothing is hit.
    float firstFraction(const Ray& ray) const
    {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        RTCRayHit cast{converted(ray), {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(m_scene, &context, &cast);
        return cast.ray.tfar;
    }

private:
    static RTCRay converted(const Ray& ray)
    {
        const Vec3 span = ray.to - ray.from;
        return {ray.from.x, ray.from.y, ray.from.z, 0, span.x, span.y, span.z, 0, 1, ~0U, 0, 0};
    }

    RTCDevice m_device;
    RTCScene m_scene;
};

} // namespace garrison::test
