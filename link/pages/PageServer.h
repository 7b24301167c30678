#pragma once

#include "core/base/Result.h"

#include <map>
#include <memory>
#include <mutex>

struct MHD_Daemon;

namespace garrison {

/// Serves what it is given, on loopback and from a thread of its own. It opens no file, so no request can reach one.
class PageServer {
public:
    /// Every address begins with `secret`, so that other users and other sites' scripts cannot fetch the level.
    static Result<std::unique_ptr<PageServer>> start(const std::string& secret);
    PageServer(const PageServer&) = delete;
    PageServer& operator=(const PageServer&) = delete;
    ~PageServer();

    /// That of "index.html". The others' names are relative to it.
    std::string url() const;
    /// Takes the place of any other of that name.
    void put(const std::string& name, std::string bytes);
    void remove(const std::string& name);

private:
    struct Answering;

    PageServer() = default;

    std::string m_root;
    MHD_Daemon* m_daemon = nullptr;
    std::mutex m_mutex;
    std::map<std::string, std::string, std::less<>> m_files; ///< By the whole path.
};

} // namespace garrison
