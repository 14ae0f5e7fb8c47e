using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

public class A { public float Power() { return 5f; } }
public class B : A { public new float Power() { return 10f; } }
public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    A kick = new B();

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = kick.Power(); }
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
