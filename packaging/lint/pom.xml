<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs Checkstyle for packaging/lint/run. Debian's own Checkstyle cannot parse Java 17. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.basquin</groupId>
  <artifactId>basquin-lint</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <build>
    <directory>${basquin.work}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <dependencies>
          <!-- The last release that runs on JDK 17. -->
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <configuration>
          <configLocation>${project.basedir}/checkstyle.xml</configLocation>
          <propertyExpansion>folder=${project.basedir}</propertyExpansion>
          <sourceDirectories>
            <sourceDirectory>${project.basedir}/../..</sourceDirectory>
          </sourceDirectories>
          <includes>${basquin.files}</includes>
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
