<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
  "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="com.basquin" strategyOnMismatch="allowed">
  <disallow pkg="(javax|jakarta)\.servlet" regex="true"/>
  <disallow pkg="org\.apache\.(catalina|coyote|jasper|juli|naming|tomcat)" regex="true"/>
  <subpackage name="(valve|launcher)" regex="true">
    <allow pkg="org\.apache\.(catalina|coyote|jasper|juli|naming|tomcat)" regex="true"/>
  </subpackage>
</import-control>
