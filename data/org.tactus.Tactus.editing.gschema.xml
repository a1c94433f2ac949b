<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<schemalist gettext-domain="tactus">
  <schema id="org.tactus.Tactus.editing" path="/org/tactus/Tactus/editing/">
  </schema>
</schemalist>
