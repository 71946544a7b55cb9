<?xml version="1.0"?>
<robot name="arm">
  <material name="orange"><color rgba="1 0.55 0.16 1"/></material>
  <material name="steel"><color rgba="0.78 0.8 0.84 1"/></material>

  <link name="base">
    <visual>
      <origin xyz="0 0 0.02"/>
      <geometry><cylinder radius="0.16" length="0.04"/></geometry>
      <material name="steel"/>
    </visual>
  </link>

  <joint name="waist" type="continuous">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="0 0 0.04"/>
    <axis xyz="0 0 1"/>
  </joint>
  <link name="turret">
    <visual>
      <origin xyz="0 0 0.07"/>
      <geometry><cylinder radius="0.08" length="0.14"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="turret"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.16"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.6" upper="1.6" effort="10" velocity="1"/>
  </joint>
  <link name="upper_arm">
    <visual>
      <origin rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.065" length="0.18"/></geometry>
      <material name="steel"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.2"/>
      <geometry><box size="0.07 0.09 0.4"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0 0 0.4"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.4" upper="2.4" effort="10" velocity="1"/>
  </joint>
  <link name="forearm">
    <visual>
      <origin rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.055" length="0.13"/></geometry>
      <material name="steel"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.15"/>
      <geometry><box size="0.05 0.06 0.3"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="wrist" type="revolute">
    <parent link="forearm"/>
    <child link="hand"/>
    <origin xyz="0 0 0.3"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2" upper="2" effort="10" velocity="1"/>
  </joint>
  <link name="hand">
    <visual>
      <geometry><sphere radius="0.045"/></geometry>
      <material name="steel"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.055"/>
      <geometry><box size="0.04 0.13 0.03"/></geometry>
      <material name="orange"/>
    </visual>
  </link>

  <joint name="grip" type="prismatic">
    <parent link="hand"/>
    <child link="left_finger"/>
    <origin xyz="0 0.006 0.07"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.05" effort="10" velocity="1"/>
  </joint>
  <link name="left_finger">
    <visual>
      <origin xyz="0 0 0.045"/>
      <geometry><box size="0.03 0.012 0.09"/></geometry>
      <material name="steel"/>
    </visual>
  </link>

  <joint name="grip_mirror" type="prismatic">
    <parent link="hand"/>
    <child link="right_finger"/>
    <origin xyz="0 -0.006 0.07"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.05" effort="10" velocity="1"/>
    <mimic joint="grip"/>
  </joint>
  <link name="right_finger">
    <visual>
      <origin xyz="0 0 0.045"/>
      <geometry><box size="0.03 0.012 0.09"/></geometry>
      <material name="steel"/>
    </visual>
  </link>
</robot>
