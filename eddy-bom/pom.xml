<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of test libraries it would force on its users. -->
  <groupId>io.eddy</groupId>
  <artifactId>eddy-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>eddy-bom</name>
  <description>The versions of Eddy's libraries</description>
  <url>https://eddy.io</url>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>
  <developers>
    <developer>
      <name>The Eddy maintainers</name>
      <url>https://eddy.io</url>
    </developer>
  </developers>
  <scm>
    <url>https://eddy.io/source</url>
    <connection>scm:git:https://eddy.io/source/eddy.git</connection>
  </scm>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-handlers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-http2</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-netty</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-netty-sim</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-openssl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.eddy</groupId>
        <artifactId>eddy-sim</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- So that goals named on the command line for the whole build pass over this module. -->
  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
