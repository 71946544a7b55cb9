//! Conversions keep their meaning in the other library.

use ck_math::{nalgebra as na, *};

use crate::sample::*;

laws! {
    #[test]
    fn nalgebra_moves_points_as_we_do(a in affine::<3>(), pose in rigid::<3>(), lens in projection(), p in point::<3>()) {
        let theirs = na::Point3::<f64>::from(p);
        assert_close(Point3::from(na::Affine3::<f64>::from(a) * theirs), a * p);
        assert_close(Point3::from(na::Isometry3::<f64>::from(pose) * theirs), pose * p);
        let clip = na::Matrix4::<f64>::from(lens * a) * theirs.to_homogeneous();
        assert_close(clip.into(), (lens * a * p).to_array());
    }

    #[test]
    fn nalgebra_moves_plane_points_as_we_do(a in affine::<2>(), pose in rigid::<2>(), p in point::<2>()) {
        let theirs = na::Point2::<f64>::from(p);
        assert_close(Point2::from(na::Affine2::<f64>::from(a) * theirs), a * p);
        assert_close(Point2::from(na::Isometry2::<f64>::from(pose) * theirs), pose * p);
    }

    #[test]
    fn values_come_back_from_f64(a in affine::<3>(), pose in rigid::<3>(), lens in projection()) {
        assert_eq!(Affine3::try_from(na::Matrix4::<f64>::from(a)), Ok(a));
        assert_eq!(Affine3::from(mint::RowMatrix3x4::<f64>::from(a)), a);
        assert_close(Rigid3::from(na::Isometry3::<f64>::from(pose)).to_affine(), pose.to_affine());
        assert_eq!(Rotation3::try_from(mint::Quaternion::<f64>::from(pose.rotation)), Ok(pose.rotation));
        assert_eq!(Projective::from(na::Matrix4::<f64>::from(lens * a)), lens * a);
        assert_eq!(Projective::from(mint::ColumnMatrix4::<f64>::from(lens * a)), lens * a);
    }

    #[test]
    fn values_come_back_from_f32_rounded(p in point::<3>(), turn in rotation::<3>()) {
        let rounded = Point3::from(p.to_f32());
        assert_eq!(Point3::from(na::Point3::<f32>::from(p)), rounded);
        assert_eq!(Point3::from(mint::Point3::<f32>::from(p)), rounded);
        let back = Rotation3::from(na::UnitQuaternion::<f32>::from(turn));
        assert!(back.angle_to(turn) < Angle::radians(1e-6));
        assert_close(Affine::rotation(back).determinant(), 1.0);
    }
}

#[test]
fn mint_gets_its_own_layout() {
    let step = Affine3::translation(Vector3::new(1.0, 2.0, 3.0));
    assert_eq!(
        mint::ColumnMatrix4::<f32>::from(Projective::from(step)).w,
        [1.0, 2.0, 3.0, 1.0].into()
    );
    assert_eq!(mint::RowMatrix3x4::<f32>::from(step).y, [0.0, 1.0, 0.0, 2.0].into());
    assert_eq!(mint::Quaternion::<f32>::from(Rotation3::IDENTITY).s, 1.0);
}

#[test]
fn values_without_a_counterpart_are_refused() {
    assert_eq!(Affine3::try_from(na::Matrix4::<f32>::repeat(1.0)), Err(ConversionError::NotAffine));
    assert_eq!(
        Rotation3::try_from(mint::Quaternion::from([0.0_f32; 4])),
        Err(ConversionError::NotRotation)
    );
}
