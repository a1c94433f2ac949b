# SPDX-License-Identifier: MIT
runtime_dep = declare_dependency(dependencies: m_dep)
