<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd"
         child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.eddy</groupId>
  <artifactId>eddy-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Eddy</name>
  <description>An event-loop networking library for Java 25</description>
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
  <scm child.scm.url.inherit.append.path="false" child.scm.connection.inherit.append.path="false">
    <url>https://eddy.io/source</url>
    <connection>scm:git:https://eddy.io/source/eddy.git</connection>
  </scm>

  <modules>
    <module>eddy-core</module>
    <module>eddy-handlers</module>
    <module>eddy-http</module>
    <module>eddy-http2</module>
    <module>eddy-sim</module>
    <module>eddy-micrometer</module>
    <module>eddy-netty</module>
    <module>eddy-cli</module>
    <module>examples</module>
    <module>frameworks-test</module>
    <module>autobahn-test</module>
    <module>differential-test</module>
    <module>benchmarks</module>
    <module>eddy-bom</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- A fixed time in the jars, so that a commit always builds the same bytes. -->
    <project.build.outputTimestamp>2026-12-31T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>25</maven.compiler.release>
    <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
    <!-- Later versions cannot read a Java 25 module-info while Maven itself runs on 17. -->
    <jar.version>3.1.0</jar.version>
    <!-- Ignoring a future is how Eddy is meant to be used: unobserved write failures are logged.
         Channels, loops and buffers are compared by identity on purpose. -->
    <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-.* -Xep:FutureReturnValueIgnored:OFF -Xep:ReferenceEquality:OFF</errorprone>
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</nullaway>
    <!-- Compiled into each module's tests: it needs the core, whose own tests need it. -->
    <testkit>${project.basedir}/../testkit/src/test</testkit>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.jctools</groupId>
        <artifactId>jctools-core</artifactId>
        <version>4.0.7</version>
      </dependency>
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
        <artifactId>eddy-sim</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testResources>
      <testResource><directory>src/test/resources</directory></testResource>
      <testResource><directory>${testkit}/resources</directory></testResource>
    </testResources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>${jar.version}</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <goals><goal>select-jdk-toolchain</goal></goals>
            <configuration><version>[25,)</version></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <fork>true</fork>
          <compilerArgs>
            <!-- Public classes extend internal ones by design, which "exports" would flag. -->
            <arg>-Xlint:all,-exports,-processing,-module,-try</arg>
            <!-- Spares each program the start-up cost of linking string concatenation. -->
            <arg>-XDstringConcat=inline</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <arg>-J-XX:TieredStopAtLevel=1</arg>
            <arg>-J-XX:+UseSerialGC</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.53.0</version>
            </path>
            <path>
              <groupId>com.uber.nullaway</groupId>
              <artifactId>nullaway</artifactId>
              <version>0.14.4</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append"><arg>${errorprone} ${nullaway}</arg></compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${errorprone} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
              </compilerArgs>
              <useModulePath>false</useModulePath>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${testkit}/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <argLine>--enable-native-access=ALL-UNNAMED -Xmx1g -XX:+DisableExplicitGC</argLine>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.timeout.default = 90s
              junit.jupiter.extensions.autodetection.enabled = true
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The formatter parses inside Maven's own JVM, so it needs Maven on 25. -->
      <id>format</id>
      <activation><jdk>[25,)</jdk></activation>
      <properties><jar.version>3.5.1</jar.version></properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java/**/*.java</include>
                  <include>testkit/**/*.java</include>
                </includes>
                <googleJavaFormat><version>2.0.0</version></googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution><goals><goal>check</goal></goals></execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Adds the sources and Javadoc jars. It needs Maven on 25. -->
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution><goals><goal>jar-no-fork</goal></goals></execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <notimestamp>true</notimestamp>
              <quiet>true</quiet>
              <detectOfflineLinks>false</detectOfflineLinks>
              <excludePackageNames>*.internal:*.internal.*</excludePackageNames>
              <additionalJOptions><option>-J-XX:TieredStopAtLevel=1</option></additionalJOptions>
            </configuration>
            <executions>
              <execution><goals><goal>jar</goal></goals></execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
